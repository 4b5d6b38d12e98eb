"""A loopback proxy in front of simcord's preview page, which was made for inspecting a bot and not for playing.

simcord is a Discord simulator. The proxy keeps button presses from overlapping the ticks of its simulated clock, and
adds our own style and scrolling to the page.
"""

import asyncio
import json
import re
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
from aiohttp import web
from yarl import URL

_STATIC = Path(__file__).with_name("static")
_HEAD_TAGS = b'<link rel="stylesheet" href="/static/phone.css"><script type="module" src="/static/follow.js"></script>'
_LARGEST_REQUEST = 32 << 20  # simcord has its own, lower limit on uploads
_HOP_HEADERS = ("Connection", "Content-Length", "Transfer-Encoding")  # not forwarded, as aiohttp sets its own
_REVISION = re.compile(rb'"published_revision":\d+')

_Hook = Callable[[], Awaitable[None]]


class _Proxy:
    def __init__(
        self, port: int, simcord: URL, session: aiohttp.ClientSession, lock: asyncio.Lock, after_press: _Hook
    ) -> None:
        self.port = port
        self.simcord = simcord
        self.session = session
        self.lock = lock
        self.after_press = after_press

    async def index(self, request: web.Request) -> web.Response:
        response = await self.relay(request)
        response.body = _body(response).replace(b"</head>", _HEAD_TAGS + b"</head>")
        return response

    async def action(self, request: web.Request) -> web.Response:
        """Forward a press under the lock. A press during a tick would fail, and freeze the page until reloaded."""
        body = await request.read()
        async with self.lock:
            response = await self._forward(request, body)
            if revision := _missed_revision(response):
                # The clock ticked since the page was refreshed. As in Discord, the press still counts.
                body = _REVISION.sub(b'"published_revision":%d' % revision, body, count=1)
                response = await self._forward(request, body)
            await self.after_press()  # Cards that came later would scroll the first one away from its reader.
        return response

    async def state(self, request: web.Request) -> web.Response:
        """Keep the page's polls out of a press, so that all of its cards arrive together."""
        async with self.lock:
            return await self.relay(request)

    async def relay(self, request: web.Request) -> web.Response:
        return await self._forward(request, await request.read())

    async def _forward(self, request: web.Request, body: bytes) -> web.Response:
        headers = request.headers.copy()
        for name in _HOP_HEADERS:
            headers.popall(name, None)
        # Rewrite only the proxy's own address, so that simcord still rejects requests from other sites.
        for name, scheme in (("Host", ""), ("Origin", "http://")):
            if headers.get(name) in (f"{scheme}127.0.0.1:{self.port}", f"{scheme}localhost:{self.port}"):
                headers[name] = f"{scheme}127.0.0.1:{self.simcord.port}"
        address = self.simcord.with_path(request.path).with_query(request.query)
        try:
            async with self.session.request(request.method, address, headers=headers, data=body) as upstream:
                kept = {name: value for name, value in upstream.headers.items() if name not in _HOP_HEADERS}
                return web.Response(status=upstream.status, headers=kept, body=await upstream.read())
        except aiohttp.ClientError:
            raise web.HTTPGone(text="The practice table has closed.") from None


def _body(response: web.Response) -> bytes:
    assert isinstance(response.body, bytes)
    return response.body


def _missed_revision(response: web.Response) -> int | None:
    """Return the page's newest revision number, if simcord rejected a press only because the page was out of date."""
    if response.status != 200:
        return None
    receipt = json.loads(_body(response))
    if receipt["rejected"] and receipt["diagnostics"][0]["code"] == "stale-revision":
        return int(receipt["revision"])
    return None


@asynccontextmanager
async def serve_proxy(page_url: str, lock: asyncio.Lock, after_press: _Hook) -> AsyncIterator[str]:
    """Serve simcord's page at a new address, and yield that address. Each press and its hook hold `lock`."""
    page = URL(page_url)
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    async with aiohttp.ClientSession() as session:
        proxy = _Proxy(port, page.origin(), session, lock, after_press)
        app = web.Application(client_max_size=_LARGEST_REQUEST)
        app.router.add_get("/", proxy.index)
        app.router.add_static("/static", _STATIC)
        app.router.add_post("/api/action", proxy.action)
        app.router.add_get("/api/state", proxy.state)
        app.router.add_route("*", "/{path:.+}", proxy.relay)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield str(page.with_port(port))
        finally:
            await runner.cleanup()
