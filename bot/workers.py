"""Running heavy jobs in separate processes, where they can neither stall nor crash the bot."""

import asyncio
import atexit
import pickle
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from subprocess import PIPE, Popen
from typing import Any, TypeVar

from bot import worker_main
from bot.worker_main import DEFAULT_MEMORY_LIMIT
from rules.core import Refusal

T = TypeVar("T")

_MAX_SECONDS_FOR_REUSE = 2.5
_KILLED = -9  # the exit code of a process that was sent SIGKILL


class WorkerFailed(Exception):
    """A job raised an exception. The message is its traceback, without any text that could quote game data."""


class _Process:
    def __init__(self) -> None:
        self.results_file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - closed by `end`
        # Not multiprocessing, which would import the program's `__main__` module again in each worker.
        command = sys.executable, "-P", "-m", worker_main.__name__  # -P: do not import from the current folder
        # The worker writes its results to the file that it gets as stderr, and a status byte to stdout.
        self.popen = Popen(command, stdin=PIPE, stdout=PIPE, stderr=self.results_file, start_new_session=True)

    def run(self, max_seconds: float, max_bytes: int, job: Callable[[], Iterable[object]]) -> bytes:
        """Run a job in the process, and return its status byte, or no bytes if the process has ended."""
        assert self.popen.stdin and self.popen.stdout
        with suppress(OSError):  # if the process has died, the read below returns nothing
            self.popen.stdin.write(pickle.dumps((max_seconds, max_bytes, job)))
            self.popen.stdin.flush()
        status: bytes = self.popen.stdout.read(1)
        if not status:
            self.popen.wait()
        return status

    def results(self) -> Iterator[Any]:
        with suppress(EOFError):
            while True:
                yield pickle.load(self.results_file)

    def end(self) -> None:
        self.popen.kill()
        with suppress(OSError), self.results_file, self.popen:
            pass  # leaving the block closes the file and the pipes, and waits for the process


# One idle process is kept, as starting one takes a second. After a slow job it may hold much memory, so it is ended.
_spare: list[_Process] = []


@atexit.register
def _end_spare() -> None:
    while _spare:
        _spare.pop().end()


class Workers:
    """Runs jobs, which are picklable functions. At most `max_jobs` run at once, each with time and memory limits."""

    def __init__(self, max_seconds: float, max_bytes: int = DEFAULT_MEMORY_LIMIT, max_jobs: int = 2) -> None:
        self.max_seconds = max_seconds
        self.max_bytes = max_bytes
        self._stopped = False
        self._slots = asyncio.Semaphore(max_jobs)
        self._threads = ThreadPoolExecutor(max_jobs)
        self._busy: set[_Process] = set()

    async def run(self, job: Callable[[], T]) -> T:
        async with self.stream(partial(worker_main.run_into_list, job)) as results:
            return next(results)

    @asynccontextmanager
    async def stream(self, job: Callable[[], Iterable[T]]) -> AsyncIterator[Iterator[T]]:
        """Run a job to its end, then yield an iterator that loads its results one at a time, to save memory."""
        async with self._slots:
            self._require_running()
            if _spare and _spare[-1].popen.poll() is not None:
                _end_spare()
            is_reused = bool(_spare)
            process = _spare.pop() if is_reused else _Process()
            began = time.monotonic()
            is_reusable = False
            try:
                status = await self._run_in(process, job)
                has_failed = status not in (worker_main.DONE, worker_main.REFUSED) and not self._stopped
                if is_reused and has_failed and time.monotonic() - began < self.max_seconds:
                    process.end()  # earlier jobs may have used up its memory, so retry in a new process
                    status = await self._run_in(process := _Process(), job)
                elapsed = time.monotonic() - began
                is_reusable = status not in (b"", worker_main.OUT_OF_MEMORY) and elapsed < _MAX_SECONDS_FOR_REUSE
                if not is_reusable:
                    process.popen.kill()
                self._raise_unless_done(status, process, elapsed)
                yield process.results()
            finally:
                process.results_file.truncate(0)
                if is_reusable and not _spare:
                    _spare.append(process)
                else:
                    process.end()

    async def _run_in(self, process: _Process, job: Callable[[], Iterable[object]]) -> bytes:
        self._busy.add(process)
        try:
            run = partial(process.run, self.max_seconds, self.max_bytes, job)
            return await asyncio.get_running_loop().run_in_executor(self._threads, run)
        finally:
            self._busy.discard(process)

    def _require_running(self) -> None:
        if self._stopped:
            raise Refusal("I am restarting, so nothing was changed. Try that again in a minute.")

    def _raise_unless_done(self, status: bytes, process: _Process, elapsed: float) -> None:
        process.results_file.seek(0)
        if status == worker_main.DONE:
            return
        if status == worker_main.REFUSED:
            raise Refusal(process.results_file.read().decode())
        if status == worker_main.FAILED:
            raise WorkerFailed(process.results_file.read().decode())
        self._require_running()
        exit_code = process.popen.returncode
        if status == worker_main.OUT_OF_MEMORY:
            cause = f"That needs more than the {self.max_bytes >> 20} MiB of memory that one command may use"
        elif elapsed >= self.max_seconds:
            cause = f"That takes more than the {self.max_seconds:g} seconds that one command may use"
        elif exit_code == _KILLED:
            cause = "The computer that runs me stopped that command, probably for lack of memory"
        else:
            raise WorkerFailed(f"The worker ended by itself, with status {exit_code}.")
        raise Refusal(
            f"{cause}, so nothing was changed. If you attached a file, try a smaller one, or split it in two."
        )

    def stop(self) -> None:
        self._stopped = True
        for process in self._busy:
            process.popen.kill()
