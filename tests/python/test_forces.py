import numpy as np
import pytest

import quarkline as ql


def expect_force_of(action, links, force):
    p = ql.gaussian_momenta(links.lattice, seed=1)

    def action_at(time):
        moved = links.copy()
        ql.move_links(moved, p, time)
        return action(moved)

    slope = (action_at(1e-6) - action_at(-1e-6)) / 2e-6
    assert np.sum(ql.dot(p, force)).real == pytest.approx(-slope, rel=1e-5)
    assert ql.kinetic_energy(ql.force_from(p)) == pytest.approx(np.sum(ql.norm2(p)) / 2)


def test_the_gauge_force_is_the_derivative_of_its_action(links):
    action = ql.GaugeAction(beta=6.0, weights=ql.one_loop_weights(0.86, hisq_flavours=4))
    expect_force_of(lambda u: ql.gauge_action(u, action), links, ql.gauge_force(links, action))


def test_a_list_of_loops_is_a_gauge_action(links):
    loops = [ql.Loop(path="xyXY", weight=5 / 3), ql.Loop(path="xxyXXY", weight=-1 / 12)]
    action = ql.GaugeAction(beta=6.0, weights=loops)
    named = ql.GaugeAction(beta=6.0, weights=ql.symanzik_weights)
    assert [loop.path for loop in action.weights] == ["xyXY", "xxyXXY"]
    expect_force_of(lambda u: ql.gauge_action(u, named), links, ql.gauge_force(links, action))


def test_the_hisq_force_is_the_derivative_of_its_action(links):
    def dirac(u):
        return ql.hisq(u, mass=0.1, naik_epsilon=-0.2)

    x = ql.gaussian_noise(links.lattice, 2, kind="colour-vector", sites="even")
    force = ql.HisqForce(links, filter=0)
    force.add_normal(1, x, dirac(links), naik_epsilon=-0.2)
    expect_force_of(lambda u: ql.dot(x, dirac(u).schur()(x))[0].real, links, force.finish())
