"""Fits and plots the correlators that spectrum.py saved, with jackknife errors."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[np.float64]

SINKS = ("point sink", "smeared sink")


@dataclass
class Hadron:
    name: str
    periodic: bool  # A meson also arrives around the back of the lattice.
    window: tuple[float, float]  # Of the fit, as fractions of the lattice's time extent.


HADRONS = (
    Hadron("pion", periodic=True, window=(11 / 32, 16 / 32)),
    Hadron("rho", periodic=True, window=(11 / 32, 16 / 32)),
    Hadron("nucleon", periodic=False, window=(11 / 32, 15 / 32)),
)


@dataclass
class Fit:
    effective: Array  # Indexed [jackknife sample, sink, t], and between t and t + 1.
    times: range
    masses: Array  # Of each jackknife sample.
    chi2_per_dof: float


def jackknife(values: Array) -> Array:
    """The means that leave out one configuration each."""
    return np.asarray((values.sum(axis=0) - values) / (len(values) - 1))


def error(samples: Array) -> Array:
    return np.asarray(np.sqrt(len(samples) - 1) * samples.std(axis=0))


def effective_mass(correlator: Array, periodic: bool) -> Array:
    """The m for which exp(-m t), or cosh(m (T/2 - t)), falls from t to t + 1 as C(t) does."""
    with np.errstate(invalid="ignore"):
        decay = np.log(correlator[..., :-1] / correlator[..., 1:])
    mass = decay
    to_middle = np.arange(correlator.shape[-1])[::-1]
    for _ in range(100 if periodic else 0):
        near, far = np.exp(-2 * mass * to_middle[:-1]), np.exp(-2 * mass * to_middle[1:])
        mass = decay - np.log((1 + near) / (1 + far))
    return np.asarray(mass)


def fit(correlators: Array, hadron: Hadron) -> Fit:
    """One constant through the effective masses of both sinks, with their correlations."""
    effective = effective_mass(jackknife(correlators), hadron.periodic)
    times = range(*(round(part * 2 * effective.shape[-1]) for part in hadron.window))
    points = effective[..., times].reshape(len(effective), -1)
    samples, count = points.shape
    if samples <= count + 1 or not np.isfinite(points).all():
        raise SystemExit(f"{samples} configurations are too few to fit the {hadron.name}")
    inverse = np.linalg.inv((samples - 1) * np.cov(points.T, bias=True))
    masses = points @ inverse.sum(axis=0) / inverse.sum()
    residual = points.mean(axis=0) - masses.mean()
    return Fit(effective, times, masses, float(residual @ inverse @ residual) / (count - 1))


def fit_all(correlators: Array) -> list[Fit]:
    """The correlators are indexed [configuration, hadron, sink, t], up to t = T/2."""
    if len(correlators) < 2:
        raise SystemExit("a jackknife needs at least two configurations")
    return [fit(correlators[:, h], hadron) for h, hadron in enumerate(HADRONS)]


def print_masses(correlators: Array) -> None:
    for hadron, result in zip(HADRONS, fit_all(correlators), strict=True):
        print(
            f"{hadron.name:8} a m = {result.masses.mean():.4f} +- {error(result.masses):.4f}"
            f"   t = {result.times.start} to {result.times.stop}"
            f"   chi^2/dof = {result.chi2_per_dof:.2f}"
        )


def plot(correlators: Array, title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    fits = fit_all(correlators)
    for h, (hadron, result) in enumerate(zip(HADRONS, fits, strict=True)):
        colour, mass, spread = f"C{h}", result.masses.mean(), error(result.masses)
        means, errors = result.effective.mean(axis=0), error(result.effective)
        for s, (shift, face) in enumerate([(0.4, "white"), (0.6, colour)]):
            t, label = np.arange(means.shape[1]) + shift, SINKS[s] if h == 0 else None
            axes.errorbar(t, means[s], errors[s], fmt="o", ms=4, c=colour, mfc=face, label=label)
        ends = (result.times.start, result.times.stop)
        axes.fill_between(ends, mass - spread, mass + spread, color=colour, alpha=0.4)
        text = f"{hadron.name}  {mass:.4f} ± {spread:.4f}"
        axes.annotate(text, (ends[0], mass), (0, -18), textcoords="offset points", color=colour)
    limits = (0.85 * fits[0].masses.mean(), 1.25 * fits[-1].masses.mean())
    axes.set(xlabel="t / a", ylabel="effective mass  a m", ylim=limits, title=title)
    axes.legend(frameon=False, loc="upper center", ncols=2)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="what spectrum.py wrote")
    parser.add_argument("--plot", type=Path, help="an image to write; this needs Matplotlib")
    options = parser.parse_args()
    saved = np.load(options.file)
    print_masses(saved["correlators"])
    if options.plot:
        title = (
            f"{'x'.join(map(str, saved['dims']))}, $\\beta$ = {saved['beta']}, "
            f"$\\kappa$ = {saved['kappa']}, {len(saved['correlators'])} quenched configurations"
        )
        plot(saved["correlators"], title, options.plot)


if __name__ == "__main__":
    main()
