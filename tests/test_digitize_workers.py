"""The workers of `digitize`, when a task goes wrong."""

import os
import signal
from contextlib import closing
from functools import partial

from puzzlelens.jobs.collection.workers import CrashError, Workers


def test_a_crash_or_a_fault_costs_only_its_task():
    killed, exited = partial(signal.raise_signal, signal.SIGKILL), partial(os._exit, 7)
    faulty, sound = partial(int, "x"), [partial(pow, 2, power) for power in range(4)]
    with closing(Workers(2)) as workers:
        results = dict(workers.run([sound[0], killed, faulty, sound[1], exited, *sound[2:]]))
    assert [results[task] for task in sound] == [1, 2, 4, 8]
    for task, cause in ((killed, "killed"), (exited, "exit code 7"), (faulty, "ValueError")):
        assert isinstance(results[task], CrashError)
        assert cause in str(results[task])


def test_tasks_are_shared_among_the_workers():
    with closing(Workers(2)) as workers:
        ids = {id for _, id in workers.run([os.getpid] * 6)}
    assert len(ids - {os.getpid()}) == 2
