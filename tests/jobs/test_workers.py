"""The pool of processes behind `digitize` and the server."""

import os
import signal
import subprocess
import sys
from contextlib import closing
from functools import partial

import psutil
import pytest

from puzzlelens.engine.errors import LimitError
from puzzlelens.jobs.common.workers import CrashError, Workers, core_count

THREADS = partial(eval, "__import__('cv2').getNumThreads()")


def test_a_crash_or_a_fault_costs_only_its_task():
    killed, exited = partial(signal.raise_signal, signal.SIGKILL), partial(os._exit, 7)
    faulty, sound = partial(int, "x"), [partial(pow, 2, power) for power in range(4)]
    with closing(Workers()) as pool:
        results = dict(pool.results([sound[0], killed, faulty, sound[1], exited, *sound[2:]], 2))
    assert [results[task] for task in sound] == [1, 2, 4, 8]
    for task, cause in ((killed, "killed"), (exited, "exit code 7"), (faulty, "ValueError")):
        assert isinstance(results[task], CrashError)
        assert cause in str(results[task])


def test_many_tasks_get_a_core_each_and_a_lone_call_gets_all():
    with closing(Workers()) as pool:
        ids = {id for _, id in pool.results([os.getpid] * 6, 2)}
        assert len(ids - {os.getpid()}) == 2
        assert list(pool.results([THREADS], 2)) == [(THREADS, 1)]
        assert min(2, core_count()) <= pool.call(THREADS) <= core_count()
        assert pool.call(os.getenv, "OMP_THREAD_LIMIT") == "1"
        assert pool.call(bytes.replace, b"a file", b"file", b"copy") == b"a copy"


def test_a_hung_worker_is_killed_however_it_was_asked():
    before = set(psutil.Process().children())
    with closing(Workers(patience=0.01)) as pool:
        ((_, result),) = pool.results([signal.pause], 1)
        assert isinstance(result, LimitError)
        with pytest.raises(LimitError, match="seconds"):
            pool.call(signal.pause)
        new = set(psutil.Process().children()) - before
        assert not [child for child in new if "spawn_main" in " ".join(child.cmdline())]


def test_a_busy_worker_ends_with_its_parent():
    script = (
        "import os, signal; from puzzlelens.jobs.common.workers import Workers; pool = Workers();"
        "pool.call(os.getpid); next(pool.results([os.getpid, signal.pause], 1));"
        "signal.raise_signal(signal.SIGKILL)"
    )
    # This waits for the worker too, which holds the pipe open.
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.returncode == -signal.SIGKILL
