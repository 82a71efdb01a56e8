import os
import signal
import time

import pytest

from scislides.batch.cpus import available_cpus, worker_count
from scislides.batch.pool import BACKLOG_PER_WORKER, Pool
from scislides.batch.worker import RETIRE_GROWTH_MB, Limits
from scislides.errors import notice

hoard = []


def act(task):
    if task == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    elif task == "hang":
        signal.pause()
    elif task == "gorge":
        return len(bytes(2**31))
    elif task == "leak":
        hoard.append(b"x" * (2 * RETIRE_GROWTH_MB * 2**20))
    elif task == "bug":
        raise KeyError("oops")
    elif task == "notice":
        notice("take note")
    return os.getpid()


def outcomes(work, tasks, jobs=2, limits=None):
    delivered = []
    with Pool(work, jobs, limits) as pool:
        for task in tasks:
            pool.submit(task, delivered.append)
        pool.drain()
    return delivered


def test_results_come_in_input_order():
    def dawdle(number):
        time.sleep(0.01 * (number % 3 == 0))
        return number

    assert [outcome.value for outcome in outcomes(dawdle, range(40))] == list(range(40))


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("task", "code"),
    [("crash", "crashed"), ("hang", "timeout"), ("gorge", "out-of-memory"), ("bug", "internal")],
)
def test_a_bad_task_costs_one_outcome(task, code, jobs):
    limits = Limits(seconds=1 if task == "hang" else None, megabytes=500)
    delivered = outcomes(act, ["fine", task, "fine", "fine"], jobs, limits)
    assert [outcome.error and outcome.error.code for outcome in delivered] == [None, code, None, None]


def test_a_worker_killed_while_idle_costs_nothing():
    delivered = []
    with Pool(act, 1, Limits()) as pool:
        pool.submit("fine", delivered.append)
        pool.drain()
        os.kill(delivered[0].value, signal.SIGKILL)
        os.waitid(os.P_PID, delivered[0].value, os.WEXITED | os.WNOWAIT)
        pool.submit("fine", delivered.append)
        pool.drain()
    assert [outcome.error for outcome in delivered] == [None, None]


def test_a_worker_that_has_grown_is_replaced():
    first, leaky, after = (outcome.value for outcome in outcomes(act, ["fine", "leak", "fine"], 1, Limits()))
    assert first == leaky != after


def test_a_slow_task_holds_back_only_a_bounded_backlog():
    submitted, delivered, backlog = 0, [], []
    with Pool(act, 2, Limits(seconds=1)) as pool:
        for task in ["hang", *["fine"] * 200]:
            pool.submit(task, delivered.append)
            submitted += 1
            backlog.append(submitted - len(delivered))
        pool.drain()
    assert max(backlog) <= 2 * BACKLOG_PER_WORKER


def test_notices_travel_with_the_outcome():
    assert [outcome.notices for outcome in outcomes(act, ["notice", "fine"])] == [["take note"], []]


def test_jobs_respect_slurm(monkeypatch):
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "1")
    assert (worker_count(0), worker_count(8)) == (1, 1)


def test_jobs_respect_affinity(monkeypatch):
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "64")
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert available_cpus() == 1
    finally:
        os.sched_setaffinity(0, allowed)
