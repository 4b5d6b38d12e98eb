"""`installed.py PYTHON run|practice` checks that a command works as that Python has it installed."""

import asyncio
import re
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

import aiohttp

from tests.support.wire import LONG_WALK, Wire


async def run(python: str, folder: Path) -> None:
    async with Wire(folder, python=python) as wire:
        await wire.start()
        assert (await wire.do(*LONG_WALK, "/transit hour")).text.startswith("Hour 1")
        assert "Dust" in (await wire.do("/map")).text


async def practice(python: str, folder: Path) -> None:
    command = (Path(python).with_name("dirtside"), "practice", "--no-browser")
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, cwd=folder)
    try:
        address = re.search(r"http://127\.0\.0\.1\S+", (await asyncio.wait_for(process.stdout.readline(), 60)).decode())
        for path in ("/", "/static/follow.js", "/static/phone.css"):
            async with aiohttp.request("GET", urljoin(address[0], path)) as page:
                assert page.status == 200
    finally:
        process.terminate()
    assert await process.wait() == 0


if __name__ == "__main__":
    python, verb = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run({"run": run, "practice": practice}[verb](python, Path(folder)))
    print(f"The installed `dirtside {verb}` works.")
