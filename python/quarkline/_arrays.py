"""Fields to and from NumPy, and any library that speaks DLPack."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
import numpy.typing as npt

from ._core import Field, GaugeField, Geometry, InputError, Lattice
from ._extend import method_of

Kind = Literal["colour-vector", "spinor", "colour-matrix"]
SITE_SHAPES: dict[Kind, tuple[int, ...]] = {
    "colour-vector": (3,),
    "spinor": (4, 3),
    "colour-matrix": (3, 3),
}

# DLPack's numbers for the kinds of memory.
CPU, CUDA, PINNED, MANAGED = 1, 2, 3, 13


def column_shape(kind: Kind, layers: int) -> tuple[int, ...]:
    return (layers, *SITE_SHAPES[kind]) if layers > 1 else SITE_SHAPES[kind]


def own_box(geometry: Geometry) -> tuple[slice, ...]:
    """This rank's part of an array over the whole lattice."""
    ranges = zip(geometry.origin, geometry.local_extents, strict=True)
    return tuple(slice(first, first + count) for first, count in ranges)[::-1]


def gathered(local: npt.NDArray[np.complex128], lattice: Lattice) -> npt.NDArray[np.complex128]:
    communicator = lattice.context.communicator
    if communicator.size == 1:
        return local
    boxes = np.frombuffer(communicator.gather_all(local.tobytes()), local.dtype)
    # Ranks are numbered with x fastest, as sites are. Each rank axis goes before its site axis.
    boxes = boxes.reshape(*lattice.geometry.ranks[::-1], *local.shape[:4], -1)
    whole = boxes.transpose(0, 4, 1, 5, 2, 6, 3, 7, 8).copy()
    return whole.reshape(*lattice.extents[::-1], *local.shape[4:])


@method_of(Field, property)
def shape(self: Field) -> tuple[int, ...]:
    """This rank's (t, z, y, x, columns), any layers, and then (3,), (4, 3) or (3, 3)."""
    box = self.lattice.geometry.local_extents[::-1]
    return (*box, self.columns, *column_shape(self.kind, self.layers))


@method_of(Field)
def to_numpy(self: Field, *, gather: bool = False) -> npt.NDArray[np.complex128]:
    """A copy of this rank's values, indexed [t, z, y, x, column, ...].

    With gather, which is collective, every rank gets the whole lattice. A field on one parity is
    zero on the other.
    """
    local = np.empty(self.shape, np.complex128)
    self._download_into(local)
    return gathered(local, self.lattice) if gather else local


def can_read(device: tuple[int, int], memory: int, ordinal: int) -> bool:
    """Managed memory belongs to all GPUs, and DLPack gives it the number 0."""
    return device == (memory, ordinal) or (device[0], memory) == (CUDA, MANAGED)


@method_of(Field)
def upload(self: Field, values: Any) -> None:
    """Overwrites the field with an array of this rank's sites, or of the whole lattice.

    An array on the field's GPU, such as one of CuPy or PyTorch, does not pass through the host.
    It must be C-contiguous and complex128, and hold this rank's sites.
    """
    memory, ordinal = values.__dlpack_device__() if hasattr(values, "__dlpack__") else (CPU, 0)
    on_host = memory in (CPU, PINNED)
    if on_host:
        values = np.asarray(values)
        if values.shape == (*self.lattice.extents[::-1], *self.shape[4:]):
            values = values[own_box(self.lattice.geometry)]
    if tuple(values.shape) != self.shape:
        raise InputError(
            f"the array has the shape {tuple(values.shape)}, but {self.description} "
            f"take {self.shape}, indexed [t, z, y, x, column, ...]"
        )
    if on_host:
        self._upload_from(np.require(values, np.complex128, ["C", "ALIGNED"]))
    elif can_read(self.__dlpack_device__(), memory, ordinal):
        self._import(values.__dlpack__(stream=self.context.queue.native_handle))
    else:
        raise InputError(
            f"the array is on another device than {self.context.device.description}: "
            "move it there, or to the host"
        )


def field_from_array(lattice: Lattice, values: Any) -> Field:
    """A new field, of the kind and columns that the array's shape shows. See upload()."""
    array_shape = tuple(np.shape(values))
    layers = array_shape[5] if len(array_shape) == 8 else 1
    for kind in SITE_SHAPES:
        if array_shape[5:] == column_shape(kind, layers):
            field = Field(lattice, kind=kind, columns=array_shape[4], layers=layers)
            field.upload(values)
            return field
    raise InputError(
        f"the array has the shape {array_shape}, but a field's is (t, z, y, x, columns) "
        "followed by (3,), (4, 3) or (3, 3)"
    )


def gauge_from_array(lattice: Lattice, values: Any) -> GaugeField:
    """Links from an array that is indexed [t, z, y, x, mu, row, column]. See upload()."""
    links = GaugeField(lattice)
    links.upload(values)
    return links


for owner, make in ((Field, field_from_array), (GaugeField, gauge_from_array)):
    make.__name__ = "from_array"
    method_of(owner, staticmethod)(make)


@method_of(Field)
def __array__(self: Field, dtype: Any = None, copy: bool | None = None) -> npt.NDArray[Any]:
    if copy is False:
        raise ValueError("a field has a layout of its own, so its array is always a copy")
    return np.asarray(self.to_numpy(), dtype)


@method_of(Field)
def __dlpack_device__(self: Field) -> tuple[int, int]:
    device = self.context.device
    return (CUDA, device.ordinal) if device.backend == "cuda" else (CPU, 0)


@method_of(Field)
def __dlpack__(
    self: Field,
    *,
    stream: Any = None,
    max_version: tuple[int, int] | None = None,
    dl_device: tuple[int, int] | None = None,
    copy: bool | None = None,
) -> Any:
    """A copy of this rank's values on the field's device, which is ready for any stream."""
    if copy is False:
        raise BufferError("a field has a layout of its own, so its array is always a copy")
    if dl_device != (CPU, 0):
        capsule = self._export(self.shape).__dlpack__(max_version=max_version, dl_device=dl_device)
    elif np.lib.NumpyVersion(np.__version__) >= "2.1.0":
        capsule = self.to_numpy().__dlpack__(max_version=max_version)
    else:
        capsule = self.to_numpy().__dlpack__()
    self._mark_as_copied(capsule)
    return capsule
