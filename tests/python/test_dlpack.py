import ctypes
import gc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import quarkline as ql
from quarkline._arrays import CPU, CUDA, MANAGED, can_read


def library(name, context):
    if name == "numpy":
        if context.device.backend != "cpu":
            pytest.skip("NumPy shares memory only with the CPU back end")
    elif context.device.backend != "cuda":
        pytest.skip(f"{name} is tried on a GPU")
    return pytest.importorskip(name)


def on_host(array):
    if hasattr(array, "cpu"):
        return array.cpu().numpy()
    return array.get() if hasattr(array, "get") else array


@pytest.fixture(params=["numpy", "cupy", "torch"])
def xp(request, context):
    return library(request.param, context)


def test_an_array_stays_on_the_device_and_outlives_its_field(xp, make_context):
    field = ql.gaussian_noise(ql.Lattice(make_context(), (4, 4, 4, 4)), seed=1, columns=2)
    values, place, device = field.to_numpy(), field.__dlpack_device__(), field.context.device
    array = xp.from_dlpack(field)
    del field
    gc.collect()
    assert tuple(array.__dlpack_device__()) == place
    assert_array_equal(on_host(array), values)
    held = device.used_bytes
    del array
    gc.collect()
    assert held - device.used_bytes >= values.nbytes


def test_a_round_trip_changes_only_the_copy(xp, lattice):
    field = ql.gaussian_noise(lattice, seed=2, precision="f32", sites="even")
    values = field.to_numpy()
    array = xp.from_dlpack(field)
    array *= 2j
    assert_array_equal(ql.Field.from_array(lattice, array).to_numpy(), 2j * values)
    assert_array_equal(field.to_numpy(), values)


def test_the_import_that_gpus_use_checks_and_copies(lattice, context):
    library("numpy", context)
    values = ql.gaussian_noise(lattice, seed=3).to_numpy()
    field = ql.Field(lattice)
    field._import(values.__dlpack__())
    assert_array_equal(field.to_numpy(), values)
    misaligned = np.zeros(2 * values.size + 1)[1:].view(np.complex128)
    for wrong in (values.astype(np.complex64), np.asfortranarray(values), values[1:], misaligned):
        with pytest.raises(ql.InputError):
            field._import(wrong.__dlpack__())


def test_a_view_cannot_be_promised(lattice):
    with pytest.raises(BufferError, match="always a copy"):
        ql.Field(lattice).__dlpack__(copy=False)


@pytest.mark.parametrize("dl_device", [None, (CPU, 0)])
def test_an_export_says_that_it_is_a_writable_copy(lattice, dl_device):
    if dl_device and np.lib.NumpyVersion(np.__version__) < "2.1.0":
        pytest.skip("this NumPy has no versioned capsules")
    pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    field = ql.Field(lattice)
    capsule = field.__dlpack__(max_version=(1, 0), dl_device=dl_device, copy=True)
    flags = ctypes.c_uint64.from_address(pointer_in(capsule, b"dltensor_versioned") + 24)
    assert flags.value == 2
    assert pointer_in(field.__dlpack__(dl_device=dl_device), b"dltensor")


def test_every_gpu_reads_managed_memory_but_only_its_own_device_memory():
    assert can_read((CUDA, 3), MANAGED, 0)
    assert can_read((CUDA, 3), CUDA, 3)
    assert not can_read((CUDA, 3), CUDA, 0)
    assert not can_read((CPU, 0), MANAGED, 0)


def test_managed_memory_is_imported(lattice, context):
    cupy = library("cupy", context)
    values = ql.gaussian_noise(lattice, seed=6).to_numpy()
    array = cupy.ndarray(values.shape, values.dtype, cupy.cuda.malloc_managed(values.nbytes))
    array.set(values)
    assert_array_equal(ql.Field.from_array(lattice, array).to_numpy(), values)


def test_work_on_another_stream_is_waited_for(lattice, context):
    torch = library("torch", context)
    field = ql.Field(lattice)
    with torch.cuda.stream(torch.cuda.Stream()):
        array = torch.from_dlpack(field)
        array += 1  # Loads the kernel, which would wait for the stream.
        torch.cuda._sleep(100_000_000)
        array += 1
        field.upload(array)
    assert np.all(field.to_numpy() == 2)


def test_memory_is_not_reused_while_another_stream_reads_it(lattice, context):
    torch = library("torch", context)
    field, zeros = ql.gaussian_noise(lattice, seed=4), ql.Field(lattice)
    with torch.cuda.stream(torch.cuda.Stream()):
        array = torch.from_dlpack(field)
        copy = torch.zeros_like(array)
        torch.cuda._sleep(100_000_000)
        copy.copy_(array)
        del array
        in_its_place = torch.from_dlpack(zeros)
        assert_array_equal(on_host(copy), field.to_numpy())
        assert not on_host(in_its_place).any()


def test_tensors_that_would_be_misread_are_refused(lattice, context):
    torch = library("torch", context)
    field = ql.gaussian_noise(lattice, seed=5, kind="colour-matrix")
    array = torch.from_dlpack(field)
    with pytest.raises(ql.InputError, match="C-contiguous"):
        field.upload(array.transpose(-1, -2))
    with pytest.raises((BufferError, RuntimeError), match="conj"):
        field.upload(array.conj())
