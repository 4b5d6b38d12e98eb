import os
import re
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from bot.worker_main import DEFAULT_MEMORY_LIMIT
from bot.workers import WorkerFailed, Workers
from rules.core.refusal import Refusal


async def test_a_job_is_ended_when_its_time_is_up_and_the_next_one_runs():
    with pytest.raises(Refusal, match=r"takes more than the 0\.2 seconds that"):
        await Workers(0.2).run(partial(time.sleep, 60))
    assert await Workers(5).run(partial(pow, 2, 10)) == 1024


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_job_cannot_take_more_than_its_memory():
    with pytest.raises(Refusal, match="needs more than the 224 MiB of memory"):
        await Workers(5).run(partial(bytearray, DEFAULT_MEMORY_LIMIT))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_worker_that_is_used_again_has_the_memory_of_its_new_job():
    large = partial(eval, f"len(bytearray({DEFAULT_MEMORY_LIMIT}))", {})
    assert await Workers(5).run(os.getpid) == await Workers(5, 2 * DEFAULT_MEMORY_LIMIT).run(os.getpid)
    assert await Workers(5, 2 * DEFAULT_MEMORY_LIMIT).run(large) == DEFAULT_MEMORY_LIMIT
    with pytest.raises(Refusal, match="224 MiB"):
        await Workers(5).run(large)


async def test_a_worker_that_is_killed_or_crashes_is_not_blamed_on_the_limits():
    with pytest.raises(Refusal, match="probably for lack of memory"):
        await Workers(5).run(partial(signal.raise_signal, signal.SIGKILL))
    with pytest.raises(WorkerFailed, match="with status 3"):
        await Workers(5).run(partial(os._exit, 3))


async def test_a_fault_in_a_job_is_reported_without_its_data():
    with pytest.raises(WorkerFailed, match="ValueError") as failure:
        await Workers(5).run(partial(int, "Whisperworld"))
    assert "Whisperworld" not in str(failure.value)


async def test_what_one_job_leaves_in_memory_does_not_count_against_the_next():
    workers = Workers(5)
    half = DEFAULT_MEMORY_LIMIT // 2
    await workers.run(partial(exec, f"import sys; sys.kept = bytearray({half // 2})", {}))
    assert await workers.run(partial(eval, f"len(bytearray({half * 3 // 2}))", {})) == half * 3 // 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
@pytest.mark.parametrize("freed", ["-4:", "8:56"], ids=["at the top of the heap", "inside the heap"])
async def test_a_worker_that_has_no_memory_left_for_a_thread_is_given_no_more_work(freed):
    fill = f"""
import sys
bytes(24 << 20)  # After this, glibc keeps smaller blocks in its heap, where a thread cannot use them once freed.
sys.kept = []
try:
    while True:
        sys.kept.append(bytes(1 << 20))
except MemoryError:
    del sys.kept[{freed}]
"""
    workers = Workers(5)
    first = await workers.run(os.getpid)
    await workers.run(partial(exec, fill, {}))
    assert await workers.run(os.getpid) != first


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_the_hosts_thread_settings_take_none_of_a_workers_memory():
    def kilobytes_used(threads):
        job = "__import__('numpy.linalg') and open('/proc/self/status').read()"
        program = (
            "import asyncio, functools; from bot.workers import Workers;"
            f"print(asyncio.run(Workers(30).run(functools.partial(eval, {job!r}, {{}}))))"
        )
        settings = {f"{library}_NUM_THREADS": threads for library in ("OPENBLAS", "GOTO", "OMP", "MKL", "BLIS")}
        status = subprocess.check_output([sys.executable, "-c", program], env=os.environ | settings, text=True)
        return int(re.search(r"VmData:\s+(\d+)", status)[1])

    assert kilobytes_used("16") < kilobytes_used("1") + 4096
