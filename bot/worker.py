"""The program that a worker process runs: one job after another, under caps on time and memory.

A pickled job arrives on stdin. Its results go to the file that was given as stderr, and then its status to stdout.
"""

import faulthandler
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO, TypeVar

from rules.core import Refusal

T = TypeVar("T")
MOST_MEMORY = 224 << 20
DONE = b"d"
REFUSED = b"r"
FAILED = b"f"


def once(job: Callable[[], T]) -> list[T]:
    return [job()]


def _limit_self() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(10)
        for limit, most in ((resource.RLIMIT_DATA, MOST_MEMORY), (resource.RLIMIT_CORE, 0)):  # a dump holds secrets
            with suppress(ValueError):  # the host has set a lower one
                resource.setrlimit(limit, (most, most))


def _run(job: Callable[[], Iterable[object]], output: IO[bytes]) -> bytes:
    """Do a job, write its results, and return its status. Running out of memory ends the process."""
    output.seek(0)
    try:
        for result in job():
            pickle.dump(result, output)
        return DONE
    except MemoryError:
        raise
    except Refusal as refusal:
        status = REFUSED
        text = str(refusal)
    except Exception as error:  # its message could quote game data
        status = FAILED
        text = "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__
    output.seek(0)
    output.truncate()
    output.write(text.encode())
    return status


def main() -> None:
    _limit_self()
    with os.fdopen(os.dup(sys.stderr.fileno()), "wb") as output:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        while True:
            try:
                seconds, job = pickle.load(sys.stdin.buffer)
            except EOFError:  # the bot has gone
                return
            faulthandler.dump_traceback_later(seconds, exit=True)  # works inside native code, and if the bot is gone
            status = _run(job, output)
            faulthandler.cancel_dump_traceback_later()
            del job
            output.flush()
            os.write(sys.stdout.fileno(), status)


if __name__ == "__main__":
    main()
