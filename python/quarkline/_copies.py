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


def share_in_copies(owner: type) -> None:
    @method_of(owner)
    def __copy__(self: Any) -> Any:
        return self

    @method_of(owner)
    def __deepcopy__(self: Any, memo: Any) -> Any:
        return self


# These never change, and a copied field must still go with a copied operator.
for unchanging in (Context, Lattice, LinearOperator):
    share_in_copies(unchanging)
