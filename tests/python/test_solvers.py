import numpy as np
import pytest
from numpy.testing import assert_allclose

import quarkline as ql

linalg = pytest.importorskip("scipy.sparse.linalg")


@pytest.mark.ranks
def test_a_solve_meets_its_tolerance(clover):
    source = ql.gaussian_noise(clover.lattice, seed=1, columns=2)
    solution, report = ql.solve(clover, source, tolerance=1e-8, solver="cg")
    residuals = ql.norms(clover(solution) - source) / ql.norms(source)
    assert report.converged and report.solver == "cg"
    assert 1e-11 < residuals.max() <= 1e-8
    assert_allclose([column.true_residual for column in report.columns], residuals, rtol=1e-4)


def test_a_failed_solve_warns_and_reports(clover):
    with pytest.warns(ql.ConvergenceWarning, match="iteration-limit"):
        _, report = ql.solve(clover, ql.gaussian_noise(clover.lattice, 1), max_iterations=2)
    assert not report.converged
    assert report.columns[0].status == "iteration-limit"


@pytest.mark.ranks
def test_scipy_solves_as_we_do(clover):
    source = ql.gaussian_noise(clover.lattice, seed=2)
    vector, failure = linalg.bicgstab(clover, clover.to_vectors(source), rtol=1e-11)
    assert failure == 0
    ours, _ = ql.solve(clover, source)
    assert_allclose(clover.to_field(vector).to_numpy(), ours.to_numpy(), atol=1e-8)


def test_scipy_finds_the_free_staggered_spectrum(lattice):
    schur = ql.staggered(ql.GaugeField(lattice), mass=0.1).schur("odd")
    assert schur.shape == (3 * lattice.volume // 2,) * 2
    start = np.random.default_rng(1).normal(size=schur.shape[0])
    (lowest,), _ = linalg.eigsh(schur.to_scipy(), k=1, which="SA", v0=start, tol=1e-10)
    assert lowest == pytest.approx(4 * 0.1**2 + 4 * np.sin(np.pi / lattice.extents[3]) ** 2)


def test_batches_and_adjoints_agree_with_single_vectors(clover):
    matrix = clover.schur().to_scipy()
    x, y = np.random.default_rng(1).normal(size=(2, matrix.shape[0], 3, 2)) @ [1, 1j]
    assert_allclose((matrix @ x)[:, 1], matrix @ x[:, 1], atol=1e-13)
    assert_allclose(y.conj().T @ (matrix @ x), (matrix.H @ y).conj().T @ x)
    with pytest.raises(ql.InputError, match="entries"):
        clover.matvec(x[:, 0])


@pytest.mark.ranks
def test_an_operator_written_in_python_can_be_solved(links, clover):
    def shifted(field, dagger):
        return clover(field, dagger) + 0.5 * field

    source = ql.gaussian_noise(links.lattice, seed=3)
    solution, _ = ql.solve(ql.LinearOperator(links.lattice, shifted), source)
    expected, _ = ql.solve(ql.clover(links, mass=0.8, csw=1.2), source)
    assert_allclose(solution.to_numpy(), expected.to_numpy(), atol=1e-8)


def test_what_such_an_operator_raises_reaches_the_caller(lattice):
    source = ql.gaussian_noise(lattice, seed=3)
    with pytest.raises(ZeroDivisionError):
        ql.solve(ql.LinearOperator(lattice, lambda field, dagger: field / 0), source)
