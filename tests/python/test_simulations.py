import pytest
from numpy.testing import assert_array_equal

import quarkline as ql

JOB = """output = "out"
lattice = [2, 2, 2, 4]
seed = 5
trajectories = 2
warm_up = 1
save_every = 2
gauge = { action = "wilson", beta = 5.6 }
quarks.sea = { action = "clover", mass = 1, csw = 1, flavours = 2, hasenbusch = [2] }
integrator = { scheme = "force-gradient", steps = 3 }
"""


def test_a_chain_is_that_of_its_job_file(context, tmp_path):
    sea = ql.SeaQuarks(name="sea", action="clover", mass=1, csw=1, hasenbusch=[2])
    chain = ql.Hmc(
        ql.GaugeField(ql.Lattice(context, (2, 2, 2, 4))),
        ql.GaugeAction(beta=5.6),
        quarks=[sea],
        levels=[ql.IntegratorLevel(integrator="force-gradient", steps=3)],
        seed=5,
        warm_up=1,
    )
    first, second = chain.step(), chain.step()
    assert [force.name for force in first.forces] == ["gauge", "sea"]
    assert chain.check_reversibility().link_distance < 1e-7

    (tmp_path / "job.toml").write_text(JOB)
    assert ql.run_hmc(context, tmp_path / "job.toml").plaquette.value == second.plaquette
    saved = ql.read_field(context, tmp_path / "out/chain.checkpoint")
    assert_array_equal(saved.to_numpy().ravel(), chain.links().to_numpy().ravel())


def test_a_rational_power():
    assert ql.rational_power(-0.5, 1e-3, 10)(4.0) == pytest.approx(0.5, rel=1e-10)
