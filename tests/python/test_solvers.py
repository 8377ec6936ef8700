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


@pytest.mark.ranks
def test_a_multigrid_set_up_outlives_its_name(links, clover):
    multigrid = ql.Multigrid(clover, vectors=16, refinements=1)
    assert multigrid.options.blocks == ql.plan_multigrid(clover.lattice.geometry).blocks
    assert not multigrid.failure
    source = ql.gaussian_noise(clover.lattice, seed=1)
    other = ql.wilson(links, mass=0.1)
    _, report = ql.solve(other, source, multigrid=multigrid.refreshed(other))
    assert report.converged and report.solver == "multigrid"
    inverse = ql.inverse(clover, multigrid=ql.Multigrid(clover, multigrid.vectors()))
    assert ql.norms(clover(inverse(source)) - source) <= 1e-10 * ql.norms(source)


def test_a_solution_can_be_taken_by_the_batch(clover):
    source = ql.gaussian_noise(clover.lattice, seed=1, columns=2)
    batches = {}
    report = ql.solve_by_batch(clover, source, lambda part, first: batches.update({first: part}))
    assert report.converged and list(batches) == [0]
    assert (ql.norms(clover(batches[0]) - source) <= 1e-10 * ql.norms(source)).all()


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


@pytest.fixture(scope="module")
def positive(links):
    return ql.cg_operator(ql.staggered(links, mass=0.1))


@pytest.fixture(scope="module")
def source(positive):
    return ql.gaussian_noise(positive.lattice, seed=4, kind=positive.kind, sites=positive.sites)


@pytest.fixture(scope="module")
def matrix(positive):
    return positive.matvec(np.eye(positive.shape[0]))


def test_eigenvalues_are_those_of_the_dense_matrix(positive, matrix):
    exact = np.linalg.eigvalsh(matrix)
    pairs = ql.lanczos(positive, count=4)
    assert_allclose(pairs.values, exact[:4], atol=1e-9)
    assert_allclose(ql.inner_products(pairs.vectors, pairs.vectors), np.eye(4), atol=1e-9)
    largest = ql.arnoldi(positive, "largest-modulus", count=1, tolerance=1e-6)
    assert_allclose(largest.values, exact[-1:], atol=1e-6)
    with pytest.warns(ql.ConvergenceWarning, match="eigenvectors"):
        ql.lanczos(positive, count=4, tolerance=1e-30, max_restarts=1)


def test_an_inverse_outlives_the_modes_that_deflate_it(positive, source, matrix):
    values, vectors = np.linalg.eigh(matrix)
    modes = ql.Eigenpairs(values[:24], positive.to_field(vectors[:, :24]), [1e-13] * 24)
    plain, plain_report = ql.solve(positive, source)
    assert ql.solve(positive, source, deflation=modes)[1].iterations < plain_report.iterations
    inverse = ql.adjoint(ql.inverse(positive, deflation=modes))
    del modes
    assert_allclose(inverse(source), plain, atol=1e-7)


def test_shifts_guesses_and_preconditioners(positive, source):
    (tight, _), (_, loose) = ql.solve_shifted(positive, source, [0.5, (1.0, 1e-3)])
    assert_allclose(ql.shifted(positive, 0.5)(tight), source, atol=1e-8)
    assert 1e-8 < loose.true_residual <= 1e-3

    rough = ql.approximate_inverse(positive, tolerance=0.1)
    solution, report = ql.solve(positive, source, preconditioner=rough)
    assert report.solver == "gcr"
    history = ql.SolutionHistory(depth=2)
    history.remember(solution)
    guess = history.guess(positive, source)
    assert ql.solve_from(positive, source, guess, tolerance=1e-8)[1].iterations == 0


def test_saved_modes_serve_several_masses(context, links, positive, tmp_path):
    ql.write_eigenpairs(ql.lanczos(positive, count=6, precision="f32"), tmp_path / "modes")
    modes = ql.read_eigenpairs(context, tmp_path / "modes", count=5)
    assert (modes.vectors.columns, modes.vectors.precision) == (5, "f32")
    light, heavy = (ql.staggered(links, mass=mass) for mass in (0.2, 0.7))
    point = ql.point_source(light)
    _, (solution, _) = ql.solve_masses(light, point, [0.2, 0.7], deflation=modes)
    assert_allclose(heavy(solution), point, atol=1e-10)
