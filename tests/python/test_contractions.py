"""Every contraction, against einsum of the same propagators.

Spins are i, j, k, l, m, n, colours a to f, and s runs over the sites of a time slice t.
"""

import functools
import itertools

import numpy as np
import pytest

import quarkline as ql

einsum = functools.partial(np.einsum, optimize="greedy")

SIGMA = np.array([[[0, 1], [1, 0]], [[0, -1j], [1j, 0]], [[1, 0], [0, -1]]])
ZERO, ONE = np.zeros((2, 2)), np.eye(2)
GX, GY, GZ = (np.block([[ZERO, 1j * s], [-1j * s, ZERO]]) for s in SIGMA * [[[1]], [[-1]], [[1]]])
GT = np.block([[ZERO, ONE], [ONE, ZERO]])
G5, C = GX @ GY @ GZ @ GT, GY @ GT
GAMMAS = np.array(
    [
        functools.reduce(np.matmul, itertools.compress((GX, GY, GZ, GT), bits[::-1]), np.eye(4))
        for bits in itertools.product((0, 1), repeat=4)
    ]
)
EPSILON = np.fromfunction(lambda a, b, c: (a - b) * (b - c) * (c - a) / 2, (3, 3, 3))

ORIGIN = (1, 0, 3, 2)
MOMENTA = [(0, 0, 0), (1, 0, -1), (-1, 1, 2)]
PROJECTION = {"momenta": MOMENTA, "origin": ORIGIN}


def assert_close(ours, expected):
    assert ours.shape == expected.shape
    assert abs(ours - expected).max() < 1e-9 * abs(expected).max()


def bar(gamma):
    return GT @ np.swapaxes(gamma, -1, -2).conj() @ GT


def matrix(quark):
    """S[t, s, sink spin, sink colour, source spin, source colour], less the spins if staggered."""
    values = quark.to_numpy(gather=True)
    site = values.shape[5:]
    source_first = values.reshape(len(values), -1, *site, *site)
    return einsum("tsjbia->tsiajb" if len(site) == 2 else "tsba->tsab", source_first)


def offsets(lattice):
    """x - ORIGIN, indexed [mu, t, s]."""
    coordinates = np.indices(lattice.extents[::-1])[::-1].reshape(4, lattice.extents[3], -1)
    return coordinates - np.reshape(ORIGIN, (4, 1, 1))


def project(density, lattice):
    """From [..., t, s] to [..., momentum, t]."""
    p = 2 * np.pi * np.array(MOMENTA) / lattice.extents[:3]
    return einsum(
        "...ts,pts->...pt", density, np.exp(-1j * np.tensordot(p, offsets(lattice)[:3], 1))
    )


def staggered_signs(gammas, lattice):
    flips = [[not np.allclose(g @ mu, mu @ g) for mu in (GX, GY, GZ, GT)] for g in gammas]
    return (-1.0) ** np.tensordot(np.array(flips, int), offsets(lattice), 1)


def meson_density(a, b, sinks, sources):
    open_spins = einsum("tsjakb,tsnamb->tsjkmn", a, b.conj())
    return -einsum("gnj,hkm,tsjkmn->ghts", G5 @ sinks, bar(sources) @ G5, open_spins)


def baryon_density(quarks, sink, source, permutations):
    """Wick's theorem for eps (q0^T G q1) q2: sink quark n comes from source quark order[n]."""
    total = 0
    for order in permutations:
        lines = ",".join(f"ts{'ijk'[n]}{'abc'[n]}{'lmn'[m]}{'def'[m]}" for n, m in enumerate(order))
        # The first two lines make a diquark, and the third closes it.
        path = ["einsum_path", (0, 4), (0, 3), (3, 4), (2, 3), (0, 2), (0, 1)]
        total += EPSILON[order] * np.einsum(
            f"abc,ij,def,ml,{lines}->knts",
            *(EPSILON, sink, EPSILON, bar(source), *quarks),
            optimize=path,
        )
    return total


def proton_density(up, down, sink=C @ G5, source=C @ G5):
    return baryon_density((up, down, up), sink, source, [(0, 1, 2), (2, 1, 0)])


def propagator(dirac):
    return ql.solve(dirac, ql.point_source(dirac, ORIGIN), tolerance=1e-12)[0]


@pytest.fixture(scope="module")
def up(clover):
    return propagator(clover)


@pytest.fixture(scope="module")
def down(links):
    return propagator(ql.wilson(links, mass=0.6))


@pytest.fixture
def any_spin_matrices():
    return np.random.default_rng(2).normal(size=(2, 4, 4, 2)) @ [1, 1j]


def test_the_gamma_matrices_are_those_of_the_manual():
    assert_close(np.array(ql.all_gammas()), GAMMAS)
    named = [ql.gamma_x, ql.gamma_y, ql.gamma_z, ql.gamma_t, ql.gamma5, ql.charge_conjugation]
    assert_close(np.array(named), np.array([GX, GY, GZ, GT, G5, C]))


def test_mesons(up, down, lattice, any_spin_matrices):
    expected = project(meson_density(matrix(up), matrix(down), GAMMAS, GAMMAS), lattice)
    assert_close(ql.mesons(up, down, **PROJECTION), expected)
    assert_close(ql.meson(up, down, "gxgt", MOMENTA[1], ORIGIN), expected[9, 9, 1])
    assert_close(ql.pion(up), einsum("tsiajb->t", abs(matrix(up)) ** 2))

    sinks, sources = any_spin_matrices, any_spin_matrices[1:]
    expected = project(meson_density(matrix(up), matrix(down), sinks, sources), lattice)
    assert_close(ql.mesons(up, down, sinks, sources, **PROJECTION), expected)


@pytest.mark.ranks
def test_staggered_mesons(links, lattice):
    a, b = (propagator(ql.staggered(links, mass=mass)) for mass in (0.3, 0.7))
    density = einsum("tsab,tsab->ts", matrix(a), matrix(b).conj())
    expected = project(staggered_signs(G5 @ GAMMAS, lattice) * density, lattice)
    assert_close(ql.staggered_mesons(a, b, **PROJECTION), expected)
    expected = project(staggered_signs(GAMMAS, lattice) * density, lattice)
    assert_close(ql.bilinears(b, a, **PROJECTION), expected)


def test_nucleon(up, down, lattice, any_spin_matrices):
    expected = project(proton_density(matrix(up), matrix(down)), lattice)
    assert_close(ql.nucleon_matrix(up, down, **PROJECTION), expected)
    positive = einsum("nk,knpt->pt", (np.eye(4) + GT) / 2, expected)
    assert_close(ql.nucleon(up, down, MOMENTA[2], ORIGIN), positive[2])
    assert_close(ql.spin_trace(ql.positive_parity, expected), positive)

    expected = project(proton_density(matrix(up), matrix(down), *any_spin_matrices), lattice)
    assert_close(ql.baryon_matrix(up, down, *any_spin_matrices, **PROJECTION), expected)


def test_omega(down, lattice):
    quarks, all_six, density = [matrix(down)] * 3, list(itertools.permutations(range(3))), 0
    for gi, gj in itertools.product((GX, GY, GZ), repeat=2):
        spin_three_halves = np.eye(4) * (gi is gj) - gi @ gj / 3
        density += np.tensordot(
            spin_three_halves, baryon_density(quarks, C @ gj, C @ gi, all_six), 1
        )
    expected = project(density, lattice)
    assert_close(ql.omega_matrix(down, **PROJECTION), expected)
    assert_close(ql.omega(down), einsum("nk,knt->t", (np.eye(4) + GT) / 2, expected[:, :, 0]))


def test_stochastic_traces(clover, lattice):
    noise = ql.noise_source(clover, 1, seed=3, dilution=ql.Dilution(colour=True, even_odd=True))
    solution, _ = ql.solve(clover, noise)
    eta, psi = (f.to_numpy(gather=True).reshape(8, -1, 3, 4, 3) for f in (noise, solution))
    density = einsum("tsnia,gij,tsnja->gts", eta.conj(), GAMMAS, psi)
    assert_close(ql.stochastic_traces(noise, solution, **PROJECTION), project(density, lattice))


@pytest.fixture(scope="module")
def inserted(clover, up, lattice):
    """The up propagator with the current g_x g_t of momentum MOMENTA[1] on the slice t = 4."""
    x = offsets(lattice)
    p = 2 * np.pi * np.array(MOMENTA[1]) / lattice.extents[:3]
    weight = np.exp(1j * np.tensordot(p, x[:3], 1)) * (x[3] + ORIGIN[3] == 4)
    source = einsum("ts,ij,tsjakb->tskbia", weight, GX @ GT, matrix(up))
    field = ql.Field.from_array(lattice, source.reshape(*lattice.extents[::-1], 12, 4, 3))
    return matrix(ql.solve(clover, field, tolerance=1e-12)[0])


@pytest.mark.parametrize("hadron", ["meson", "up", "down"])
def test_three_point_functions(hadron, clover, up, down, inserted, lattice, any_spin_matrices):
    sink = {"time": 6, "momentum": MOMENTA[2], "origin": ORIGIN}
    first, second = any_spin_matrices
    if hadron == "meson":
        source = ql.meson_sequential_source(down, first, second, **sink)
        density = meson_density(inserted, matrix(down), first[None], second[None])[0, 0]
    elif hadron == "up":
        source = ql.nucleon_sequential_source(up, down, "up", first, **sink)
        # The proton is quadratic in the up quark, so this is its exact derivative.
        more, less = (proton_density(matrix(up) + s * inserted, matrix(down)) for s in (1, -1))
        density = einsum("nk,knts->ts", first, (more - less) / 2)
    else:
        source = ql.nucleon_sequential_source(down, up, "down", first, **sink)
        density = einsum("nk,knts->ts", first, proton_density(matrix(down), inserted))
    sequential, _ = ql.solve(clover, source, tolerance=1e-12)
    ours = ql.three_point(sequential, up, **PROJECTION)
    assert_close(ours[9, 1, 4], project(density, lattice)[2, 6])


@pytest.mark.ranks
def test_gaussian_smearing(links, clover):
    source = ql.point_source(clover, ORIGIN)
    u, psi = links.to_numpy(gather=True), source.to_numpy(gather=True)
    for _ in range(3):
        laplacian = -6 * psi
        for mu in range(3):
            link = u[..., mu, :, :]
            laplacian += einsum("...ab,...nib->...nia", link, np.roll(psi, -1, 3 - mu))
            laplacian += np.roll(einsum("...ba,...nib->...nia", link.conj(), psi), 1, 3 - mu)
        psi = psi + 1.2**2 / (4 * 3) * laplacian
    assert_close(ql.gaussian_smear(links, source, width=1.2, steps=3).to_numpy(gather=True), psi)


def test_time_can_be_counted_from_the_source():
    assert ql.from_source_time([[1, 2, 3, 4]], 1, -1).tolist() == [[2, 3, 4, -1]]
