"""The workers of `digitize`, when a task goes wrong."""

import os
import signal
from contextlib import closing
from functools import partial
from itertools import count
from types import SimpleNamespace

from puzzlelens.engine.errors import LimitError
from puzzlelens.jobs.common import workers
from puzzlelens.jobs.common.workers import CrashError, Workers


def test_a_crash_or_a_fault_costs_only_its_task():
    killed, exited = partial(signal.raise_signal, signal.SIGKILL), partial(os._exit, 7)
    faulty, sound = partial(int, "x"), [partial(pow, 2, power) for power in range(4)]
    with closing(Workers(2)) as pool:
        results = dict(pool.run([sound[0], killed, faulty, sound[1], exited, *sound[2:]]))
    assert [results[task] for task in sound] == [1, 2, 4, 8]
    for task, cause in ((killed, "killed"), (exited, "exit code 7"), (faulty, "ValueError")):
        assert isinstance(results[task], CrashError)
        assert cause in str(results[task])


def test_tasks_are_shared_among_the_workers():
    with closing(Workers(2)) as pool:
        ids = {id for _, id in pool.run([os.getpid] * 6)}
    assert len(ids - {os.getpid()}) == 2


def test_a_hung_task_is_stopped_and_the_next_gets_a_new_worker(monkeypatch):
    # Waits that end at once and count in full stand in for a long time.
    hung, sound = signal.pause, partial(pow, 2, 3)
    with closing(Workers(1, patience=600)) as pool:
        with monkeypatch.context() as patch:
            patch.setattr(workers, "wait", lambda *_: [])
            patch.setattr(workers, "time", SimpleNamespace(monotonic=count().__next__))
            ((_, result),) = pool.run([hung])
        assert isinstance(result, LimitError)
        assert "600 seconds" in str(result)
        assert list(pool.run([sound])) == [(sound, 8)]
