import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import quarkline as ql

pytestmark = pytest.mark.ranks


@pytest.fixture
def mpi(context):
    if context.communicator.size == 1:
        pytest.skip("needs several ranks")
    return pytest.importorskip("mpi4py.MPI")


def pion_on(context):
    dirac = ql.staggered(ql.random_gauge(ql.Lattice(context, (4, 4, 4, 8)), seed=1), mass=0.5)
    return ql.pion(ql.solve(dirac, ql.point_source(dirac))[0])


def test_an_mpi4py_communicator_sets_the_ranks(mpi, make_context):
    world = mpi.COMM_WORLD
    backwards, alone = make_context(world.Split(0, -world.rank)), make_context(mpi.COMM_SELF)
    assert backwards.communicator.rank == world.size - 1 - world.rank
    assert alone.communicator.size == 1
    assert_allclose(pion_on(backwards), pion_on(alone), rtol=1e-8)


def test_other_mpi_objects_are_refused(mpi):
    for wrong in (mpi.COMM_WORLD.group, mpi.COMM_NULL, 0):
        with pytest.raises((TypeError, ql.InputError)):
            ql.Context(wrong)


def test_collective_calls(context):
    ranks = context.communicator
    assert_array_equal(ranks.sum([1, ranks.rank]), [ranks.size, sum(range(ranks.size))])
    assert_array_equal(ranks.maximum(np.array([ranks.rank])), [ranks.size - 1])
    assert ranks.gather_all(bytes([ranks.rank])) == bytes(range(ranks.size))
    assert ranks.broadcast(b"first" if ranks.rank == 0 else b"") == b"first"


def test_a_step_that_fails_on_one_rank_raises_on_all(context):
    rank = context.communicator.rank

    def step():
        if rank == 0:
            raise KeyError("planted")

    with pytest.raises(KeyError if rank == 0 else ql.Error, match="planted"):
        context.communicator.together(step)
