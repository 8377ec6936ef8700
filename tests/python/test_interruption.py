import os
import queue
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from numpy.testing import assert_array_equal

import quarkline as ql


@pytest.mark.ranks
def test_ctrl_c_on_one_rank_stops_a_solve_on_all(make_context):
    # A callback with no Python code of its own, in which the signal could be handled.
    reports = queue.SimpleQueue()
    context = make_context(progress=reports.put)

    def interrupt_the_solve():
        # It can run only if the solve has let go of the GIL.
        reports.get()
        os.kill(os.getpid(), signal.SIGINT)

    # Left alone, this nearly singular system takes minutes.
    links = ql.random_gauge(ql.Lattice(context, (8, 8, 8, 8)), seed=1)
    hard = ql.normal(ql.normal(ql.wilson(links, mass=-4)))
    source = ql.gaussian_noise(links.lattice, seed=1, columns=4)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if context.communicator.rank == context.communicator.size - 1:
        threading.Thread(target=interrupt_the_solve, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        ql.solve(hard, source, solver="cg", max_iterations=10**6)
    assert ql.solve(ql.wilson(links, mass=1), source)[1].converged


@pytest.mark.ranks
def test_a_progress_callback_can_stop_a_task_on_all_ranks(make_context, context):
    rank, heard = context.communicator.rank, []

    def progress(task, fraction):
        heard.append((task, fraction))
        if rank == 0 and fraction >= 0.5:
            raise TimeoutError

    links = ql.GaugeField(ql.Lattice(make_context(progress=progress), (4, 4, 4, 4)))
    with pytest.raises(TimeoutError if rank == 0 else ql.Error):
        ql.heatbath(links, beta=6, sweeps=4)
    assert heard == [("heatbath", 0.25), ("heatbath", 0.5)]


def test_threads_take_turns_on_a_context(clover):
    def solve(seed):
        return ql.solve(clover, ql.gaussian_noise(clover.lattice, seed))[0].to_numpy()

    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(solve, range(4))), [solve(seed) for seed in range(4)])
