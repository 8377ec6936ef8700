"""Operators as matrices that act on flat vectors, which is what SciPy's solvers take.

A vector covers the whole lattice on every rank, since SciPy's inner products know nothing of ranks.
It holds the operator's sites in the order of Field.to_numpy().
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import numpy.typing as npt

from ._arrays import column_shape
from ._core import Field, InputError, LinearOperator
from ._extend import method_of


def site_mask(operator: LinearOperator) -> npt.NDArray[np.bool_]:
    extents = operator.lattice.extents[::-1]
    if operator.sites == "all":
        return np.full(extents, True)
    t, z, y, x = np.indices(extents, sparse=True)
    return np.asarray((x + y + z + t) % 2 == (operator.sites == "odd"))


@method_of(LinearOperator, property)
def shape(self: LinearOperator) -> tuple[int, int]:
    """The shape of the operator as a matrix."""
    sites = self.lattice.volume if self.sites == "all" else self.lattice.volume // 2
    rows = sites * math.prod(column_shape(self.kind, self.layers))
    return rows, rows


@method_of(LinearOperator, property)
def dtype(self: LinearOperator) -> np.dtype[np.complex128]:
    """The type of its entries."""
    return np.dtype(np.complex128)


@method_of(LinearOperator)
def to_field(self: LinearOperator, vectors: npt.ArrayLike) -> Field:
    """A field with one column from a vector, or with k from an array of the shape (n, k)."""
    array, rows = np.asarray(vectors), self.shape[0]
    if array.ndim not in (1, 2) or len(array) != rows:
        raise InputError(f"the operator takes vectors of {rows} entries, not shape {array.shape}")
    site_shape, columns = column_shape(self.kind, self.layers), array.size // rows
    values = np.zeros((*self.lattice.extents[::-1], columns, *site_shape), np.complex128)
    values[site_mask(self)] = np.moveaxis(array.reshape(-1, *site_shape, columns), -1, 1)
    field = self.zeros(columns=columns)
    field.upload(values)
    return field


@method_of(LinearOperator)
def to_vectors(self: LinearOperator, field: Field) -> npt.NDArray[np.complex128]:
    """A field's columns, on the operator's sites, as an array of the shape (n, columns)."""
    if (field.kind, field.layers, field.lattice) != (self.kind, self.layers, self.lattice):
        raise InputError(f"the operator does not act on {field.description}")
    values = field.on(self.sites).to_numpy(gather=True)[site_mask(self)]
    return np.moveaxis(values, 1, -1).reshape(-1, field.columns)


@method_of(LinearOperator)
def matvec(self: LinearOperator, vectors: npt.ArrayLike) -> npt.NDArray[np.complex128]:
    """The product with a vector, or with the columns of an array."""
    return self.to_vectors(self(self.to_field(vectors))).reshape(np.shape(vectors))


@method_of(LinearOperator)
def rmatvec(self: LinearOperator, vectors: npt.ArrayLike) -> npt.NDArray[np.complex128]:
    """The product of the adjoint with a vector, or with the columns of an array."""
    return self.to_vectors(self(self.to_field(vectors), dagger=True)).reshape(np.shape(vectors))


@method_of(LinearOperator)
def to_scipy(self: LinearOperator) -> Any:
    """A scipy.sparse.linalg.LinearOperator, which multiplies several vectors as one batch."""
    from scipy.sparse import linalg

    return linalg.LinearOperator(
        self.shape,
        dtype=self.dtype,
        matvec=self.matvec,
        rmatvec=self.rmatvec,
        matmat=self.matvec,
        rmatmat=self.rmatvec,
    )
