#!/usr/bin/env python3
"""Times every feature of the Python package, and prints each time beside its floor.

The floor is the longest of the times that a row's bytes, its flops and its traffic with the host
take at the machine's ceilings. A time is the best of the runs after the first. One marked * is
that of the first, which was too long to repeat, and includes allocating memory.
"""

import argparse
import functools
import inspect
import re
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import numpy as np

import quarkline as ql

Function = Callable[..., Any]  # Its parameters are named after the INPUTS that it takes.


@dataclass(frozen=True)
class Cost:
    """For each site of the lattice: bytes, flops in two precisions, and bytes to or from the host."""

    memory: float = 0
    double: float = 0
    single: float = 0
    host: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __rmul__(self, factor: float) -> "Cost":
        return Cost(*(factor * a for a in astuple(self)))


GAUGE, SPINOR, QUARK = 576, 192, 2304  # Bytes at a site in double precision.
WIDTH = {"f64": 8, "f32": 4, "f16": 2}
LINK = {"wilson": (80, 32, 24), "staggered": (80, 32, 24), "hisq": (204, 76, 56)}  # As stored.
HOP = {"wilson": 1320, "staggered": 570, "hisq": 1146}
LS = 8


def gauge(fields: float, products: float) -> Cost:
    """Gauge fields that are read or written, and products of colour matrices."""
    return Cost(fields * GAUGE, products * 198)


def cost_in(precision: str, memory: float, flops: float) -> Cost:
    return Cost(memory, flops) if precision == "f64" else Cost(memory, single=flops)


def passes(count: float, family: str, precision: str) -> Cost:
    """Reads and writes of a vector on one parity, with one multiply-add for each."""
    reals = count * (12 if family == "wilson" else 3)
    return cost_in(precision, reals * WIDTH[precision], 2 * reals)


def hop(family: str, precision: str, columns: int = 1) -> Cost:
    links = 4 * LINK[family][list(WIDTH).index(precision)]
    vectors = passes(2 * columns, family, precision).memory
    return cost_in(precision, links + vectors, columns * HOP[family] / 2)


def schur(family: str, precision: str, columns: int = 1) -> Cost:
    if family == "clover":
        term = cost_in(precision, 72 * WIDTH[precision], 504 * columns)
        return schur("wilson", precision, columns) + term
    return 2 * hop(family, precision, columns) + passes(columns, family, precision)


def iteration(family: str, applied: int, streams: int, precision: str, columns: int = 1) -> Cost:
    vectors = passes(streams * columns, family.replace("clover", "wilson"), precision)
    return applied * schur(family, precision, columns) + vectors


CLOVER_CG, HISQ_CG = iteration("clover", 2, 8, "f16"), iteration("hisq", 1, 8, "f16")
STAPLES = 48  # Products for the six staples of four links.
STOUT = gauge(2, STAPLES + 12)
SYMANZIK = gauge(2, 3 * STAPLES + 12)  # Rectangles are staples of staples.
HISQ_LINKS = gauge(5, 393)
HISQ_FORCE = gauge(8, 3 * 393)  # The derivative of a product takes two, and the product itself.
WILSON_FORCE, ONE_LOOP_FORCE = gauge(2, STAPLES + 4), gauge(2, 500)
MOVE = gauge(3, 16)
MESONS = Cost(QUARK, 256 * 9 * 8)  # All spins open, and the colours summed.
BARYON = Cost(QUARK, 9 * (256 + 144) * 8)  # A diquark for each pair of colours, then a quark.
SMEARING = Cost(2 * QUARK + 432, 48 * 6 * 72)
TRANSFER = Cost(24 * 24, single=12 * 24 * 48)  # 12 columns and 24 vectors, in 16 bits.
CYCLE = 8 * schur("clover", "f16", 12) + 2 * TRANSFER  # The coarse levels count as free.
COARSENING = Cost(5 * 24 * 96, single=5 * 48 * 48 * 48)
CLOVER = {"mass": ql.mass_from_kappa(0.13), "csw": 1.769}
MOMENTA = ql.momenta_up_to(2)
ACTIONS: dict[str, tuple[dict[str, Any], str, int, Cost]] = {
    # Parameters, family, layers, and the cost of building it.
    "wilson": ({"kappa": 0.13}, "wilson", 1, gauge(1.6, 0)),
    "clover": (CLOVER, "clover", 1, gauge(3.6, 48 + 10)),
    "twisted": ({"kappa": 0.13, "mu": 0.01}, "wilson", 1, gauge(1.6, 0)),
    "twisted-clover": ({**CLOVER, "mu": 0.01}, "clover", 1, gauge(3.6, 48 + 10)),
    "shamir": ({"mass": 0.05, "ls": LS}, "wilson", LS, gauge(1.6, 0)),
    "mobius": ({"mass": 0.05, "ls": LS}, "wilson", LS, gauge(1.6, 0)),
    "staggered": ({"mass": 0.02}, "staggered", 1, gauge(1.6, 0)),
    "asqtad": ({"mass": 0.02}, "hisq", 1, gauge(2.4, 220)),
    "hisq": ({"mass": 0.02}, "hisq", 1, HISQ_LINKS),
}


def thermalised(lattice: ql.Lattice) -> ql.GaugeField:
    links = ql.GaugeField(lattice)
    ql.heatbath(links, beta=6.0, sweeps=4, overrelaxations=1)
    return links


def noise(op: ql.LinearOperator, precision: Any = "f64", columns: int = 1) -> ql.Field:
    shape: dict[str, Any] = {"kind": op.kind, "sites": op.sites, "layers": op.layers}
    return ql.gaussian_noise(op.lattice, 1, precision=precision, columns=columns, **shape)


def chain(links: ql.GaugeField, action: ql.GaugeAction, *quarks: ql.SeaQuarks) -> ql.Hmc:
    """One Omelyan step: three quark forces, and five of the gauge action."""
    levels = [ql.IntegratorLevel(steps=1)] * 2
    return ql.Hmc(links, action, quarks=quarks, levels=levels, trajectory_length=0.02, warm_up=9)


def hisq_force(links: ql.GaugeField, hisq: ql.Dirac, vectors: ql.Field) -> ql.Field:
    force = ql.HisqForce(links)
    force.add_normal(1, vectors, hisq, 0)
    return force.finish()


def written(write: Function, what: ql.Field, path: Path, **options: Any) -> Path:
    if not path.exists():
        write(what, path, **options)
    return path


def builder(action: Any) -> Function:
    return lambda links: ql.make_dirac(links, action=action, **ACTIONS[action][0])


WILSON_ACTION = ql.GaugeAction(beta=6.0)
ONE_LOOP = ql.GaugeAction(beta=6.0, weights=ql.one_loop_weights(0.86, 4))
INPUTS: dict[str, Function] = {
    "context": lambda lattice: lattice.context,
    "links": thermalised,
    "scratch": lambda links: links.copy(),
    "clover": builder("clover"),
    "hisq": builder("hisq"),
    "mobius": builder("mobius"),
    "spinor": lambda clover: noise(clover),
    "quark": lambda clover: noise(clover, columns=12),
    "ks_quark": lambda hisq: noise(hisq, columns=3),
    "even": lambda hisq: noise(hisq.schur()),
    "vectors": lambda hisq: noise(hisq.schur(), columns=16),
    "layered": lambda mobius: noise(mobius),
    "point": lambda clover: ql.point_source(clover),
    "modes": lambda hisq: ql.lanczos(hisq.schur(), count=8, precision="f32", max_restarts=1),
    "multigrid": lambda clover: ql.Multigrid(clover),
    "momenta": lambda lattice: ql.gaussian_momenta(lattice, 1),
    "array": lambda spinor: spinor.to_numpy(),
    "nersc": lambda links, folder: written(ql.write_gauge, links, folder / "nersc"),
    "ildg": lambda links, folder: written(
        ql.write_gauge, links, folder / "ildg", format="ildg", precision="f32"
    ),
    "scidac": lambda spinor, folder: written(ql.write_field, spinor, folder / "scidac"),
    "clover_chain": lambda links: chain(
        links, WILSON_ACTION, ql.SeaQuarks(action="clover", kappa=0.11, csw=1.769)
    ),
    "hisq_chain": lambda links: chain(links, ONE_LOOP, ql.SeaQuarks(action="hisq", mass=0.1)),
}


@dataclass(frozen=True)
class Row:
    name: str
    cost: Cost | Callable[[Any], Cost]  # Or a function of the work's result.
    work: Function
    per: Callable[[Any], float] = lambda _: 1  # The steps that the time is divided among.
    prepares: bool = False  # The work is what `work` returns.


def applying(action: str, form: str, precision: str, columns: int) -> Row:
    def prepare(links: ql.GaugeField) -> Function:
        dirac = builder(action)(links)
        op = dirac.schur() if form == "schur" else dirac
        x, y = noise(op, precision, columns), noise(op, precision, columns)
        if form == "hop":
            return lambda: dirac.hop(y.on("even"), x.on("odd"))
        return lambda: op.apply(y, x)

    _, family, layers, _ = ACTIONS[action]
    cost = (hop if form == "hop" else schur)(family, precision, columns * layers)
    return Row(f"{form}/{action}/{precision}/x{columns}", cost, prepare, prepares=True)


def iterating(name: str, cost: Cost, solve: Function) -> Row:
    """For one iteration, with its share of the solve's start and end."""
    return Row(f"iteration/{name}", cost, solve, lambda result: result[1].iterations)


def stepping(kind: Any, cost: Cost) -> Row:
    return Row(f"flow/{kind}", cost, lambda links: ql.GradientFlow(links, kind=kind).step, prepares=True)  # fmt: skip


# fmt: off
# ruff: noqa: E501
ROWS = [
    Row("observe/plaquette", gauge(1, 12), lambda links: ql.plaquette(links)),
    Row("observe/rectangle", gauge(1, 40), lambda links: ql.rectangle(links)),
    Row("observe/polyakov", gauge(0.25, 1), lambda links: ql.polyakov_loop(links)),
    Row("observe/wilson-loop-4x4", gauge(2, 6), lambda links: ql.wilson_loop(links, "xxxxttttXXXXTTTT")),
    Row("observe/clover", gauge(1, 48), lambda links: ql.clover_observables(links)),
    Row("observe/field-strength", gauge(2.5, 48), lambda links: ql.field_strength(links)),
    Row("smear/ape", gauge(2, STAPLES + 4 * 8), lambda links: ql.ape_smear(links, alpha=0.5, steps=2), lambda _: 2),
    Row("smear/stout", STOUT, lambda links: ql.stout_smear(links, rho=0.1, steps=4), lambda _: 4),
    Row("smear/over-improved", SYMANZIK, lambda links: ql.stout_smear(links, rho=0.06, epsilon=-0.25)),
    Row("smear/hyp", gauge(16, 4 * STAPLES + 28 * 8), lambda links: ql.hyp_smear(links)),
    stepping("wilson", 3 * STOUT),
    stepping("symanzik", 3 * SYMANZIK),
    stepping("zeuthen", 3 * (SYMANZIK + gauge(3, 16))),
    Row("flow/measured", 3 * STOUT + gauge(1, 48), lambda links: ql.measure_flow(links, 0.08), lambda _: 4),
    Row("fix/landau", gauge(2.75, 12), lambda links: ql.fix_gauge(links, max_iterations=20), lambda r: r[2].iterations),
    Row("fix/coulomb", gauge(2.25, 10), lambda links: ql.fix_gauge(links, gauge="coulomb", max_iterations=20), lambda r: r[2].iterations),
    Row("heatbath/1+4", 5 * gauge(5, STAPLES + 4), lambda scratch: ql.heatbath(scratch, beta=6.0)),
    Row("force/wilson", WILSON_FORCE, lambda links: ql.gauge_force(links, WILSON_ACTION)),
    Row("force/one-loop", ONE_LOOP_FORCE, lambda links: ql.gauge_force(links, ONE_LOOP)),
    Row("force/hisq", HISQ_FORCE + hop("hisq", "f64", 16) + Cost(0, 16 * 8 * 72), hisq_force),
    Row("force/move-links", MOVE, lambda scratch, momenta: ql.move_links(scratch, momenta, 0.01)),
    *(Row(f"build/{action}", ACTIONS[action][3], builder(action)) for action in ACTIONS),
    *(applying(action, "hop", "f64", 1) for action in ("wilson", "staggered", "hisq")),
    *(applying(action, "schur", "f32", 1) for action in ACTIONS),
    *(applying(action, "schur", "f16", 12) for action in ("clover", "hisq")),
    iterating("cg/clover", CLOVER_CG, lambda clover, spinor: ql.solve(clover, spinor, solver="cg", max_iterations=40)),
    iterating("cg/hisq", HISQ_CG, lambda hisq, even: ql.solve(hisq, even, max_iterations=100)),
    iterating("cg/mobius", iteration("wilson", 2, 8, "f16", LS), lambda mobius, layered: ql.solve(mobius, layered, max_iterations=20)),
    iterating("bicgstab", iteration("clover", 2, 14, "f16"), lambda clover, spinor: ql.solve(clover, spinor, solver="bicgstab", max_iterations=40)),
    iterating("bicgstab/x12", iteration("clover", 2, 14, "f16", 12), lambda clover, quark: ql.solve(clover, quark, solver="bicgstab", max_iterations=20)),
    iterating("bicgstab-l", iteration("clover", 2, 24, "f32"), lambda clover, spinor: ql.solve(clover, spinor, solver="bicgstab-l", max_iterations=40)),
    iterating("gcr", iteration("clover", 1, 16, "f16"), lambda clover, spinor: ql.solve(clover, spinor, solver="gcr", max_iterations=40)),
    iterating("multi-shift/8", iteration("hisq", 1, 4 + 8 * 3, "f32"), lambda hisq, even: ql.solve_shifted(hisq.schur(), even, [1e-3 * n for n in range(8)], max_iterations=100)[0]),
    Row("eigen/lanczos", 0.25 * iteration("hisq", 1, 1, "f32", 4), INPUTS["modes"], lambda pairs: pairs.report.applications),
    iterating("deflated", HISQ_CG, lambda hisq, even, modes: ql.solve(hisq, even, deflation=modes, max_iterations=100)),
    Row("eigen/arnoldi", 0.25 * iteration("clover", 1, 10, "f32", 4), lambda clover: ql.arnoldi(clover.schur(), count=4, precision="f32", basis_size=24, max_restarts=1), lambda pairs: pairs.report.applications),
    Row("multigrid/set-up", 2 * 24 * schur("clover", "f16", 12) + 2 * 2 * CYCLE + 3 * COARSENING, INPUTS["multigrid"]),
    iterating("multigrid/x12", CYCLE + iteration("clover", 1, 10, "f32", 12), lambda clover, quark, multigrid: ql.solve(clover, quark, multigrid=multigrid, max_iterations=4)),
    Row("source/point", Cost(QUARK), INPUTS["point"]),
    Row("source/momentum", Cost(QUARK), lambda clover: ql.momentum_source(clover, (1, 0, 0))),
    Row("source/z4", Cost(SPINOR), lambda clover: ql.noise_source(clover)),
    Row("source/gaussian", Cost(SPINOR), INPUTS["spinor"]),
    Row("source/smeared-point", Cost(2 * QUARK), lambda links, point: ql.gaussian_smear(links, point, width=2)),
    Row("source/meson", Cost(QUARK), lambda quark: ql.meson_sequential_source(quark, "g5", "g5", time=2)),
    Row("source/nucleon", Cost(QUARK), lambda quark: ql.nucleon_sequential_source(quark, quark, "up", ql.positive_parity, time=2)),
    Row("smear/quark", SMEARING, lambda links, quark: ql.gaussian_smear(links, quark, width=2), lambda _: 8),
    Row("smear/staggered", Cost(2 * 144 + 432, 3 * 6 * 72), lambda links, ks_quark: ql.gaussian_smear(links, ks_quark, width=4), lambda _: 8),
    Row("contract/pion", Cost(QUARK, 576), lambda quark: ql.pion(quark)),
    Row("contract/meson", Cost(QUARK, 144 * 8), lambda quark: ql.meson(quark, quark, "gx")),
    Row("contract/mesons/256x19", MESONS + Cost(0, 256 * 10), lambda quark: ql.mesons(quark, quark, momenta=MOMENTA)),
    Row("contract/staggered", Cost(144, 9 * 8 + 32), lambda ks_quark: ql.staggered_mesons(ks_quark, ks_quark)),
    Row("contract/nucleon", BARYON, lambda quark: ql.nucleon_matrix(quark, quark, momenta=MOMENTA)),
    Row("contract/omega", Cost(QUARK, 7 * BARYON.double), lambda quark: ql.omega_matrix(quark)),
    Row("contract/three-point", Cost(2 * QUARK, 16 * 36 * 8), lambda point, quark: ql.three_point(point, quark, momenta=MOMENTA)),
    Row("contract/traces", Cost(SPINOR, 16 * 3 * 8), lambda spinor: ql.stochastic_traces(spinor, spinor)),
    Row("hmc/clover", lambda t: t.iterations * CLOVER_CG + 3 * (ACTIONS["clover"][3] + gauge(6, 150)) + 5 * (WILSON_FORCE + MOVE), lambda clover_chain: clover_chain.step()),
    Row("hmc/hisq", lambda t: t.iterations * iteration("hisq", 1, 16, "f32") + 3 * (HISQ_LINKS + HISQ_FORCE) + 5 * (ONE_LOOP_FORCE + MOVE), lambda hisq_chain: hisq_chain.step()),
    Row("write/nersc", Cost(host=GAUGE), lambda links, folder: ql.write_gauge(links, folder / "nersc", overwrite=True)),
    Row("read/nersc", Cost(host=GAUGE), lambda context, nersc: ql.read_gauge(context, nersc)),
    Row("write/ildg-f32", Cost(host=GAUGE / 2), lambda links, folder: ql.write_gauge(links, folder / "ildg", format="ildg", precision="f32", overwrite=True)),
    Row("read/ildg-f32", Cost(host=GAUGE / 2), lambda context, ildg: ql.read_gauge(context, ildg)),
    Row("write/spinor", Cost(host=SPINOR), lambda spinor, folder: ql.write_field(spinor, folder / "scidac", overwrite=True)),
    Row("read/spinor", Cost(host=SPINOR), lambda context, scidac: ql.read_field(context, scidac)),
    Row("numpy/download", Cost(host=SPINOR), INPUTS["array"]),
    Row("numpy/upload", Cost(host=SPINOR), lambda spinor, array: spinor.upload(array)),
]
# fmt: on


@functools.cache
def needs(function: Function) -> set[str]:
    names = set(inspect.signature(function).parameters)
    return names.union(*(needs(INPUTS[name]) for name in names if name in INPUTS))


def with_inputs(function: Function, made: dict[str, Any]) -> Callable[[], Any]:
    names = inspect.signature(function).parameters
    for name in names:
        if name not in made:
            made[name] = with_inputs(INPUTS[name], made)()
    return lambda: function(*(made[name] for name in names))


def timed(context: ql.Context, work: Callable[[], Any]) -> tuple[float, Any]:
    context.queue.wait()
    start = time.perf_counter()
    result = work()
    context.queue.wait()
    return time.perf_counter() - start, result


def ceilings(context: ql.Context, options: argparse.Namespace) -> Cost:
    """For each second."""
    single = options.single or ql.measure_peak(context)
    memory = options.bandwidth or ql.measure_bandwidth(context)
    host = options.host
    if not host:
        a, b = np.ones(2**24), np.ones(2**24)
        host = 1e-9 * a.nbytes / timed(context, lambda: np.copyto(a, b))[0]
    return 1e9 * Cost(memory, options.double or single / 2, single, host)


def survey(row: Row, made: dict[str, Any], peak: Cost, options: argparse.Namespace) -> str:
    context, volume = made["lattice"].context, made["lattice"].volume
    work = with_inputs(row.work, made)
    if row.prepares:
        work = work()
    if options.memory:
        context.device.trim()
    before = context.device.used_bytes
    times: list[float] = []
    while len(times) <= options.repeats and sum(times) < options.patience:
        result = None  # Its memory is free for the next run.
        seconds, result = timed(context, work)
        times.append(seconds)
    made.update({name: result for name, make in INPUTS.items() if make is row.work})
    cost = volume * (row.cost(result) if callable(row.cost) else row.cost)
    steps = row.per(result)
    floor, bound = max(
        (cost.memory / peak.memory, "bytes"),
        (cost.double / peak.double + cost.single / peak.single, "flops"),
        (cost.host / peak.host, "host"),
    )
    best = min(times[1:] or times) / steps
    line = f"{1e3 * best:10.3f}{' ' if times[1:] else '*'}{1e3 * floor:10.3f}{best / floor:7.1f}"
    line += f"  {bound:6}{steps:6}{1e3 * times[0]:10.1f}"
    taken = context.device.used_bytes + context.device.idle_bytes - before
    return line + (f"{taken / volume:9.0f}" if options.memory else "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--dims", default="10,10,10,20", metavar="X,Y,Z,T")
    add("--device", choices=["cpu", "cuda"])
    add("--only", default="", metavar="PATTERN", help="a regular expression for the rows' names")
    add("--bandwidth", type=float, help="of the device's memory in GB/s (default: measured)")
    add("--single", type=float, help="the peak in Gflop/s (default: measured)")
    add("--double", type=float, help="the same in double precision (default: half of that)")
    add("--host", type=float, help="GB/s for files and arrays (default: one core's copy)")
    add("--repeats", type=int, default=1, help="runs after the first (default: 1)")
    add("--patience", type=float, default=10, help="repeats no row after so many seconds")
    add("--memory", action="store_true", help="also the bytes at a site that a row allocates")
    add("--folder", help="for the files (default: the temporary folder)")
    options = parser.parse_args()
    warnings.simplefilter("ignore", ql.ConvergenceWarning)

    context = ql.Context(backend=options.device)
    lattice = ql.Lattice(context, [int(extent) for extent in options.dims.split(",")])
    peak = ceilings(context, options)
    rates = "{:.0f} GB/s, {:.0f} and {:.0f} Gflop/s, host {:.1f} GB/s".format(*astuple(1e-9 * peak))
    print(f"{options.dims} on {context.device.description}: {rates}")
    heading = f"{'':30}{'ms':>10}{'floor':>11}{'ratio':>7}  bound  steps{'first run':>10}"
    print(heading + ("   B/site" if options.memory else ""))
    rows = [row for row in ROWS if re.search(options.only, row.name)]
    failures = 0
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        made = {"lattice": lattice, "folder": Path(folder)}
        for n, row in enumerate(rows):
            wanted = {"lattice", "folder"}.union(*(needs(later.work) for later in rows[n:]))
            made = {name: made[name] for name in wanted if name in made}
            try:
                line = survey(row, made, peak, options)
            except Exception as error:
                failures += 1
                line = f"failed: {error}"
            print(f"{row.name:30}{line}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
