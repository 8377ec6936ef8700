"""What the module `copy` does with our objects."""

from __future__ import annotations

from typing import Any

from ._core import Context, Field, Lattice, LinearOperator
from ._extend import method_of


@method_of(Field)
def __copy__(self: Field) -> Field:
    return self.copy()


@method_of(Field)
def __deepcopy__(self: Field, memo: Any) -> Field:
    """New storage on the same lattice, also for a window."""
    return self.copy()


# These never change, and a copied field must still go with a copied operator.
for owner in (Context, Lattice, LinearOperator):
    setattr(owner, "__copy__", lambda self: self)  # noqa: B010
    setattr(owner, "__deepcopy__", lambda self, memo: self)  # noqa: B010
