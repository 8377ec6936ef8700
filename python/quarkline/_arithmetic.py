"""Sums and multiples of fields, which stay on the device."""

from __future__ import annotations

from ._core import Field, axpby
from ._extend import method_of

Field.__array_priority__ = 1.0  # A NumPy number times a field is then a field, not an array.


def combination(a: complex, x: Field, b: complex, y: Field) -> Field:
    result = x.copy()
    axpby(b, y, a, result)
    return result


@method_of(Field)
def __add__(self: Field, other: Field) -> Field:
    return combination(1, self, 1, other)


@method_of(Field)
def __sub__(self: Field, other: Field) -> Field:
    return combination(1, self, -1, other)


@method_of(Field)
def __mul__(self: Field, factor: complex) -> Field:
    return combination(factor, self, 0, self)


@method_of(Field)
def __rmul__(self: Field, factor: complex) -> Field:
    return self * factor


@method_of(Field)
def __truediv__(self: Field, divisor: complex) -> Field:
    return self * (1 / divisor)


@method_of(Field)
def __neg__(self: Field) -> Field:
    return self * -1


@method_of(Field)
def __iadd__(self: Field, other: Field) -> Field:
    axpby(1, other, 1, self)
    return self


@method_of(Field)
def __isub__(self: Field, other: Field) -> Field:
    axpby(-1, other, 1, self)
    return self


@method_of(Field)
def __imul__(self: Field, factor: complex) -> Field:
    axpby(0, self, factor, self)
    return self


@method_of(Field)
def __itruediv__(self: Field, divisor: complex) -> Field:
    self *= 1 / divisor
    return self
