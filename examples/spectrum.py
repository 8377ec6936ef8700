"""The quenched pion, rho and nucleon masses, from nothing.

Generates gauge fields, solves for a clover quark from a smeared source on each, and saves and fits
the correlators. The defaults are meant for a GPU. Ctrl-C ends the run with what it has so far.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import quarkline as ql
import spectrum_fit
from spectrum_fit import Array


def ensemble(lattice: ql.Lattice, run: argparse.Namespace) -> Iterator[ql.GaugeField]:
    links = ql.GaugeField(lattice)
    ql.heatbath(links, beta=run.beta, seed=run.seed, sweeps=run.thermalisation)
    for number in range(run.configurations):
        done = run.thermalisation + number * run.sweeps
        ql.heatbath(links, beta=run.beta, seed=run.seed, sweeps=run.sweeps, first_sweep=done)
        yield links


def hadrons(quark: ql.Field, source_time: int) -> Array:
    """The pion, rho and nucleon at rest, averaged over both directions in time."""
    gammas = ["g5", "gx", "gy", "gz"]
    mesons = np.einsum("ggpt->gt", ql.mesons(quark, quark, gammas, gammas))
    mesons = ql.from_source_time(mesons, source_time, boundary=1)
    pion, rho = mesons[0], mesons[1:].mean(axis=0)

    baryon = ql.from_source_time(ql.nucleon_matrix(quark, quark), source_time, boundary=-1)
    nucleon = ql.spin_trace(ql.positive_parity, baryon)[0]
    antinucleon = -ql.spin_trace(ql.negative_parity, baryon)[0]

    forward, backward = np.real([pion, rho, nucleon]), np.real([pion, rho, antinucleon])
    t = np.arange(1, len(pion) // 2 + 1)
    return np.column_stack([forward[:, 0], (forward[:, t] + backward[:, -t]) / 2])


def measure(links: ql.GaugeField, site: list[int], run: argparse.Namespace) -> Array:
    """Correlators of a smeared source, indexed [hadron, point or smeared sink, t]."""
    dirac = ql.clover(links, mass=ql.mass_from_kappa(run.kappa), csw=run.csw)
    smooth = ql.stout_smear(links, rho=0.12, steps=10, directions=ql.spatial_directions)
    source = ql.gaussian_smear(smooth, ql.point_source(dirac, site), width=run.width)
    quark, report = ql.solve(dirac, source, tolerance=run.tolerance)
    if not report.converged:
        raise RuntimeError(f"the solve failed: {report}")
    smeared = ql.gaussian_smear(smooth, quark, width=run.width)
    return np.stack([hadrons(quark, site[3]), hadrons(smeared, site[3])], axis=1)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("output", type=Path, help="a new .npz file for the correlators")
    add("--dims", type=int, nargs=4, default=[16, 16, 16, 32], help="x, y, z and t")
    add("--beta", type=float, default=6.0, help="of the Wilson gauge action")
    add("--kappa", type=float, default=0.1324, help="of the quark")
    add("--csw", type=float, default=1.769, help="the clover coefficient")
    add("--configurations", type=int, default=300, help="each gets one source")
    add("--thermalisation", type=int, default=1000, help="sweeps before the first")
    add("--sweeps", type=int, default=40, help="between configurations")
    add("--width", type=float, default=4.5, help="of the quark smearing, in lattice units")
    add("--tolerance", type=float, default=1e-7, help="of the solves")
    add("--seed", type=int, default=1, help="of the gauge fields and the source positions")
    run = parser.parse_args()
    if run.output.exists() or not run.output.parent.is_dir():
        parser.error(f"{run.output} must be a new file in a folder that exists")
    return run


def main() -> None:
    run = read_options()
    context = ql.Context()
    speaks = context.communicator.rank == 0
    # A source that moves makes successive measurements less correlated.
    sites = np.random.default_rng(run.seed).integers(run.dims, size=(run.configurations, 4))
    correlators: list[Array] = []
    start = time.monotonic()
    try:
        for links, site in zip(ensemble(ql.Lattice(context, run.dims), run), sites, strict=True):
            correlators.append(measure(links, site.tolist(), run))
            plaquette, done = ql.plaquette(links).mean, len(correlators)
            if speaks and (done == 1 or done % 20 == 0):
                seconds = time.monotonic() - start
                print(f"{done:4} configurations, {seconds:5.1f} s, plaquette {plaquette:.5f}")
    except KeyboardInterrupt:
        print(f"stopped after {len(correlators)} configurations")
    finally:
        if speaks and correlators:
            with run.output.open("xb") as file:
                np.savez(file, correlators=correlators, **vars(run) | {"output": run.output.name})
    if speaks:
        spectrum_fit.print_masses(np.array(correlators))
        print(f"For a plot: python {spectrum_fit.__file__} {run.output} --plot masses.png")


if __name__ == "__main__":
    main()
