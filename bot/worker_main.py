"""The program that a worker process runs: one job after another, under caps on time and memory.

A pickled job arrives on stdin. Its results go to a temporary file, and then one status byte goes to stdout. The bot
passes that file as stderr, since only the three standard streams can be handed to a child on every platform.
"""

import faulthandler
import mmap
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterable
from typing import IO, TypeVar

from rules.core import Refusal

T = TypeVar("T")
DEFAULT_MEMORY_LIMIT = 224 << 20  # in bytes
_LEAST_FREE_MEMORY = 32 << 20
# The status of a job is one of these bytes.
DONE = b"d"
REFUSED = b"r"
FAILED = b"f"
OUT_OF_MEMORY = b"m"


def run_into_list(job: Callable[[], T]) -> list[T]:
    return [job()]


def _lower_priority_and_disable_dumps() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold secrets


def _limit_memory(max_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        _, hard_limit = resource.getrlimit(resource.RLIMIT_DATA)
        allowed = max_bytes if hard_limit == resource.RLIM_INFINITY else min(max_bytes, hard_limit)
        resource.setrlimit(resource.RLIMIT_DATA, (allowed, hard_limit))


def _require_free_memory() -> None:
    """Fail if earlier jobs have left too little memory, since a thread that starts without any hangs for ever."""
    try:
        # A thread's stack needs a new mapping, so free space inside the heap must not count.
        mmap.mmap(-1, _LEAST_FREE_MEMORY, access=mmap.ACCESS_COPY).close()
    except OSError as error:
        raise MemoryError from error


def _run(job: Callable[[], Iterable[object]], results_file: IO[bytes]) -> bytes:
    """Do a job, write its results, and return its status."""
    results_file.seek(0)
    try:
        _require_free_memory()
        for result in job():
            pickle.dump(result, results_file)
        return DONE
    except MemoryError:
        return OUT_OF_MEMORY
    except Refusal as refusal:
        status = REFUSED
        text = str(refusal)
    except Exception as error:  # leave out the message, which could quote game data
        status = FAILED
        text = "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__
    results_file.seek(0)
    results_file.truncate()
    results_file.write(text.encode())
    return status


def main() -> None:
    _lower_priority_and_disable_dumps()
    with os.fdopen(os.dup(sys.stderr.fileno()), "wb") as results_file:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())  # keep stray warnings out of the results
        while True:
            try:
                max_seconds, max_bytes, job = pickle.load(sys.stdin.buffer)
            except EOFError:  # the bot has exited
                return
            _limit_memory(max_bytes)
            faulthandler.dump_traceback_later(max_seconds, exit=True)  # a time limit that works even in native code
            status = _run(job, results_file)
            faulthandler.cancel_dump_traceback_later()
            del job  # free its memory while waiting for the next job
            results_file.flush()
            os.write(sys.stdout.fileno(), status)


if __name__ == "__main__":
    main()
