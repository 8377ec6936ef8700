"""Everything public in C++ has a counterpart in Python, or a reason here to have none."""

import functools
import re
from pathlib import Path

import pytest

import quarkline as ql

HEADERS = Path(__file__).parents[2] / "src" / "quarkline"

FOR_KERNEL_WRITERS = {
    "comm/exchange.hpp",
    "core/error.hpp",
    "device/buffer.hpp",
    "device/event.hpp",
    "device/trigger.hpp",
}

RENAMED = {"Spectrum": "Eigenpairs"}

WITHOUT_COUNTERPART = {
    "they work on raw memory or launches": """
        DeviceSums Overlap Field.view Field.uninitialised Field.download_slices Field.upload_slices
        Queue.copy Queue.fill Queue.enqueue Queue.record Queue.capture Queue.launched Network.sum
        Network.compute_queue Communicator.reserve_tags Communicator.job_leaves_together impl
        Device.activate Geometry.with_border Lattice.layout replayable
        ResidualUpdate LinearOperator.takes_steps LinearOperator.try_update
    """,
    "they serve the library's own checks": """
        require_shape require_alike check_shift completed su3_copy compare verify_tolerance
        VerifyOptions.plant_error BenchCase.for_cpu BenchCase.solves Dirac.stencil is_open
        RealParameter real_parameters gamma5_partner is_within_tolerance
        Spectrum.require_complete BenchCase.uses_multigrid
    """,
    "they are NumPy arrays": """
        SpinMatrix CorrelatorArray DenseMatrix transpose components bytes_per_real
        Field.download copy_to_device_array copy_from_device_array
    """,
    "they are strings, tuples or numbers": """
        Step parse_path Solution FixedGauge Shift name to_string opposite volume DomainWallSolution
        SliceCoefficients
    """,
    "their members are keywords or properties of their own": """
        ContextOptions.memory MemoryOptions.limit EnsembleOptions.chain EnsembleOptions.write
        FieldReadOptions.file JobOptions.read FieldShape.with FieldShape.with_columns
        FieldShape.with_layers LinearOperator.traits Context.options SeaQuarks.quark
        EigenReadOptions.file Spectrum.context MultigridReadOptions.file
    """,
    "another name does it": "axpby_mixed Device.cpu Device.cuda operator",
}


def declarations(header):
    """The functions and public members that a header declares. It relies on clang-format."""
    text = re.sub(r"//.*", "", (HEADERS / header).read_text())
    owner, public = None, False
    for line in text.splitlines():
        if opening := re.match(r"(class|struct) (\w+).*\{$", line):
            owner, public = opening[2], opening[1] == "struct"
        elif line.startswith("}"):
            owner = None
        elif line in (" public:", " private:", " protected:"):
            public = line == " public:"
        elif owner is None:
            if function := re.match(r"(?!using|inline constexpr)[\w\[][^=(]* (\w+)\(", line):
                yield None, function[1]
        elif public and (
            member := re.match(r"  (?!using|static const)[\w\[][^=(]* ([a-z]\w*)( =|[({;])", line)
        ):
            yield owner, member[1]


@functools.cache
def included_by(header):
    names = re.findall(r'#include "quarkline/(.*)"', (HEADERS / header).read_text())
    return {header}.union(*map(included_by, names))


def has_counterpart(owner, name, keywords):
    if owner is None:
        return hasattr(ql, name)
    owner = RENAMED.get(owner, owner)
    if hasattr(ql, owner):
        return hasattr(getattr(ql, owner), name)
    return name in keywords


def test_every_public_name_is_bound():
    if not HEADERS.exists():
        pytest.skip("needs the C++ headers")
    headers = included_by("quarkline.hpp") - FOR_KERNEL_WRITERS
    keywords = set(re.findall(r"(\w+): ", Path(ql.__file__).with_name("_core.pyi").read_text()))
    excused = set(" ".join(WITHOUT_COUNTERPART.values()).split())
    public = [name for header in headers for name in declarations(header)]
    assert {(None, "solve"), ("SolveOptions", "tolerance"), ("Field", "slice")} <= set(public)
    missing = {
        f"{owner}.{name}" if owner else name
        for owner, name in public
        if not {owner, name, f"{owner}.{name}"} & excused
        and not has_counterpart(owner, name, keywords)
    }
    assert not missing, f"python/bindings lacks {sorted(missing)}"


def test_every_function_and_class_is_documented():
    bare = [
        name
        for name, value in vars(ql).items()
        if callable(value) and not re.sub(rf"(?m)^{name}\(.*$", "", value.__doc__ or "").strip()
    ]
    assert not bare
