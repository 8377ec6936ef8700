import os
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
