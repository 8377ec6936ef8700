import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import quarkline as ql


def test_loops_agree_with_each_other(links):
    temporal = np.mean([ql.wilson_loop(links, f"{mu}t{mu.upper()}T").real for mu in "xyz"])
    assert temporal == pytest.approx(ql.plaquette(links).temporal)
    line = ql.path_product(links, "t" * links.lattice.extents[3]).to_numpy()
    assert ql.polyakov_loop(links) == pytest.approx(np.einsum("...aa", line).mean() / 3)
    assert ql.gauge_action(links, 2.0, plaquette=0, rectangle=1) == pytest.approx(
        2.0 * 12 * links.lattice.volume * (1 - ql.rectangle(links).mean)
    )


@pytest.mark.parametrize(
    "smear, weight",
    [(ql.ape_smear, {"alpha": 0.5}), (ql.stout_smear, {"rho": 0.1}), (ql.hyp_smear, {})],
)
def test_spatial_smearing_leaves_the_time_links(links, smear, weight):
    smooth = smear(links, steps=2, directions=ql.spatial_directions, **weight)
    assert ql.plaquette(smooth).spatial > ql.plaquette(links).spatial + 0.1
    assert_allclose(smooth.slice(3), links.slice(3), atol=1e-14)


@pytest.mark.ranks
def test_the_three_ways_to_flow_agree(links):
    stepper = ql.GradientFlow(links, step=0.05)
    stepper.step()
    stepper.advance_to(0.1)
    history = ql.measure_flow(links, 0.1, step=0.05)
    assert [point.t for point in history.points] == pytest.approx([0, 0.05, stepper.time])
    assert history.t0() is None
    assert_allclose(stepper.links(), ql.flow(links, 0.1, step=0.05), atol=1e-13)
    assert_allclose(
        history.points[-1].clover.energy_by_time_slice.mean(),
        ql.clover_observables(stepper.links()).energy,
    )


def test_gauge_fixing_gives_its_transformation_and_warns_of_failure(links):
    fixed, g, report = ql.fix_gauge(links, gauge="coulomb", tolerance=1e-6)
    assert report.converged and report.theta <= 1e-6
    assert_allclose(ql.gauge_transform(links, g), fixed, atol=1e-12)
    with pytest.warns(ql.ConvergenceWarning, match="landau gauge"):
        ql.fix_gauge(links, max_iterations=1)


def test_a_chain_can_be_continued(lattice):
    whole, parts = ql.GaugeField(lattice), ql.GaugeField(lattice)
    ql.heatbath(whole, beta=6, sweeps=2, seed=5)
    for sweep in range(2):
        ql.heatbath(parts, beta=6, first_sweep=sweep, seed=5)
    assert_array_equal(parts, whole)
