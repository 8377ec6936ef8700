import gc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import quarkline as ql

pytestmark = pytest.mark.ranks


@pytest.mark.parametrize(
    "kind, site", [("colour-vector", (3,)), ("spinor", (4, 3)), ("colour-matrix", (3, 3))]
)
def test_values_come_back_exactly(lattice, random_array, kind, site):
    values = random_array(2, *site)
    field = ql.Field.from_array(lattice, values)
    assert (field.kind, field.columns) == (kind, 2)
    assert_array_equal(field.to_numpy(gather=True), values)
    again = ql.Field.from_array(lattice, np.asarray(field))
    assert_array_equal(again.to_numpy(gather=True), values)


@pytest.mark.parametrize("direction", [0, 3])
def test_sites_are_in_the_documented_order(make_context, context, direction):
    ranks = [1, 1, 1, 1]
    ranks[direction] = context.communicator.size
    links = ql.GaugeField(ql.Lattice(make_context(ranks=ranks), (8, 2, 6, 8)))
    source = ql.point_source(ql.wilson(links, mass=0.1), (5, 1, 2, 7))
    expected = np.zeros((8, 6, 2, 8, 12, 4, 3))
    expected[7, 2, 1, 5] = np.eye(12).reshape(12, 4, 3)
    assert_array_equal(source.to_numpy(gather=True), expected)


def test_links_give_the_plaquette_in_numpy(links):
    u = np.moveaxis(links.to_numpy(gather=True), 4, 0)

    def ahead(nu, mu):
        return np.roll(u[nu], -1, axis=3 - mu)

    traces = [
        np.vdot(u[nu] @ ahead(mu, nu), u[mu] @ ahead(nu, mu)).real
        for mu in range(4)
        for nu in range(mu)
    ]
    copy = ql.GaugeField.from_array(links.lattice, links.to_numpy())
    assert ql.plaquette(copy).mean == pytest.approx(np.mean(traces) / 3 / links.lattice.volume)


def test_any_strides_and_number_type_are_taken(lattice, random_array):
    values = random_array(1, 3)
    for given in (np.asfortranarray(values), values[::-1], values.real, values.astype(">c8")):
        assert_array_equal(ql.Field.from_array(lattice, given).to_numpy(gather=True), given)


def test_one_parity_and_low_precision(lattice, random_array):
    values = random_array(1, 3)
    odd = np.indices(values.shape[:4]).sum(axis=0) % 2
    field = ql.Field(lattice, kind="colour-vector", precision="f32", sites="odd")
    field.upload(values)
    assert_allclose(field.to_numpy(gather=True), values * odd[..., None, None], atol=1e-6)


def test_a_wrong_shape_is_refused_even_if_the_size_fits(lattice, random_array):
    with pytest.raises(ql.InputError, match=r"indexed \[t, z, y, x"):
        ql.Field.from_array(lattice, random_array(1, 3).transpose(3, 2, 1, 0, 4, 5))
    with pytest.raises(ql.InputError, match="followed by"):
        ql.Field.from_array(lattice, random_array(1, 12))


def test_arithmetic_agrees_with_numpy(lattice, random_array):
    a, b = random_array(2, 3), random_array(2, 3)
    x, y = ql.Field.from_array(lattice, a), ql.Field.from_array(lattice, b)
    result = np.float64(2) * x - y / 4 + -x * 1j
    assert_allclose(result.to_numpy(gather=True), 2 * a - b / 4 - 1j * a, atol=1e-14)
    assert_allclose(ql.dot(x, y), np.einsum("tzyxnc,tzyxnc->n", a.conj(), b))
    assert_allclose(ql.norm2_by_time_slice(x), np.einsum("tzyxnc->nt", abs(a) ** 2))
    ql.axpby([1, 2j], x, 3, y)
    assert_allclose(y.to_numpy(gather=True), a * [[1], [2j]] + 3 * b, atol=1e-14)


def test_a_window_shares_storage_and_keeps_it_alive(lattice, random_array):
    values = random_array(3, 3)
    field = ql.Field.from_array(lattice, values)
    middle = field.slice(1)
    middle += field.slice(0)
    middle -= field.slice(2)
    middle /= 2
    values[..., 1, :] = (values[..., 1, :] + values[..., 0, :] - values[..., 2, :]) / 2
    window = field.slice(1, 2)
    del field, middle
    gc.collect()
    assert_array_equal(window.to_numpy(gather=True), values[..., 1:, :])


def test_layers_have_an_axis_after_the_columns(lattice, random_array):
    values = random_array(2, 3, 4, 3)
    field = ql.Field.from_array(lattice, values)
    assert (field.columns, field.layers) == (2, 3)
    assert_array_equal(field.flat().slice(4).to_numpy(gather=True), values[..., 1:, 1, :, :])


def test_block_products_agree_with_numpy(lattice, random_array):
    a, b = random_array(2, 3), random_array(3, 3)
    x, y = ql.Field.from_array(lattice, a), ql.Field.from_array(lattice, b)
    products = ql.inner_products(x, y)
    assert_allclose(products, np.einsum("tzyxmc,tzyxnc->mn", a.conj(), b))
    assert_allclose(ql.combinations(x, products).to_numpy(gather=True), products.T @ a)
    assert_allclose(ql.combinations(y, products.T).to_numpy(gather=True), products @ b)
