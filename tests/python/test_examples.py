import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import quarkline as ql

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize("language", ["Python", "C++"])
def test_the_pion_example(links, tmp_path, language):
    program = [sys.executable, EXAMPLES / "pion.py"]
    if language == "C++":
        program = [os.environ.get("QUARKLINE_PION_EXAMPLE") or pytest.skip("ctest names it")]
    ql.write_gauge(links, tmp_path / "links")
    printed = np.loadtxt(run(*program, tmp_path / "links").splitlines())
    dirac = ql.make_dirac(links, action="clover", kappa=0.1324, csw=1.769)
    assert_allclose(printed[:, 1], ql.pion(ql.solve(dirac, ql.point_source(dirac))[0]), rtol=1e-5)


def test_the_spectrum_example_at_a_small_size(tmp_path):
    saved, image = tmp_path / "small.npz", tmp_path / "masses.png"
    small = "--dims 4 4 4 8 --kappa 0.1 --width 1 --configurations 8 --thermalisation 10 --sweeps 1"
    printed = run(sys.executable, EXAMPLES / "spectrum.py", saved, *small.split())
    pion, rho, nucleon = map(float, re.findall(r"a m = (\S+)", printed))
    # A heavy quark makes mesons of twice its mass and baryons of three times.
    assert rho == pytest.approx(pion, rel=0.1)
    assert nucleon == pytest.approx(1.5 * pion, rel=0.2)

    pytest.importorskip("matplotlib")
    assert run(sys.executable, EXAMPLES / "spectrum_fit.py", saved, "--plot", image) in printed
    assert image.read_bytes().startswith(b"\x89PNG")


def test_the_fits_find_planted_masses_with_honest_errors():
    fit_all, error = map(runpy.run_path(EXAMPLES / "spectrum_fit.py").get, ("fit_all", "error"))
    masses, t = np.array([[0.2], [0.6], [0.9]]), np.arange(17)
    exact = np.exp(-masses * t) + [[1], [1], [0]] * np.exp(-masses * (32 - t))
    generator, pulls = np.random.default_rng(1), []
    for _ in range(30):
        noise = generator.normal(0, 0.02, size=(150, 3, 2, 17)).cumsum(axis=-1)
        for mass, fit in zip(masses, fit_all(exact[:, None] * (1 + noise)), strict=True):
            pulls.append((fit.masses.mean() - mass) / error(fit.masses))
    assert abs(np.mean(pulls)) < 0.35
    assert 0.75 < np.std(pulls) < 1.35
