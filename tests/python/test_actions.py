import numpy as np
import pytest

import quarkline as ql

GAMMA5 = np.array([1, 1, -1, -1])[:, None]


def test_a_doublet_adds_its_masses_to_two_clover_flavours(links, clover, random_array):
    psi = random_array(1, 2, 4, 3)
    field = ql.Field.from_array(links.lattice, psi)
    found = ql.twisted(links, mass=0.3, csw=1.2, mu=0.2, epsilon=0.1)(field).to_numpy()
    twist = 0.2j * np.array([1, -1])[:, None, None] * GAMMA5 * psi
    expected = clover(field.flat()).in_layers(2).to_numpy() + twist - 0.1 * psi[..., ::-1, :, :]
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_domain_walls_give_the_physical_quark_in_one_step_or_three(links):
    dirac = ql.make_dirac(links, action="mobius", mass=0.5, ls=2, b=[1.5 + 0.1j, 1.5 - 0.1j], c=0.5)
    source = ql.point_source(dirac).slice(0)
    quark, midpoint, report = ql.solve_domain_walls(dirac, source)
    psi, _ = ql.solve(dirac, ql.layered_source(dirac, source))
    assert report.converged and psi.layers == 2
    walls = np.where(GAMMA5 > 0, psi.to_numpy()[..., 1, :, :], psi.to_numpy()[..., 0, :, :])
    np.testing.assert_allclose(quark.to_numpy(), walls, atol=1e-12)
    np.testing.assert_allclose(ql.physical_quark(psi).to_numpy(), walls, atol=1e-12)
    ratio = ql.pion(ql.midpoint_quark(psi)) / ql.pion(quark)
    np.testing.assert_allclose(ql.residual_mass(midpoint, quark), ratio)


def test_the_laplacian_is_a_sum_of_covariant_differences(links, random_array):
    psi, u = random_array(3), links.to_numpy()
    expected = 6 * psi
    for mu in range(3):
        axis, link = 3 - mu, u[..., mu, :, :]
        expected -= np.einsum("...ab,...b->...a", link, np.roll(psi, -1, axis))
        expected -= np.roll(np.einsum("...ba,...b->...a", link.conj(), psi), 1, axis)
    found = ql.laplacian(links)(ql.Field.from_array(links.lattice, psi[..., None, :]))
    np.testing.assert_allclose(found.to_numpy()[..., 0, :], expected, atol=1e-12)


def test_open_boundaries_refuse_a_source_on_them(links):
    dirac = ql.clover(
        links, mass=0, csw=1, boundary=(1, 1, 1, 0), cf=1.1, anisotropy=2, csw_time=0.5
    )
    assert dirac.open_in_time
    with pytest.raises(ql.InputError, match="open boundaries"):
        ql.point_source(dirac)
