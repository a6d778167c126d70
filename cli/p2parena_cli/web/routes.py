"""The page's files, its socket, and files to and from the player."""

import hashlib
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import trio
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

import p2parena
from p2parena_cli import messages
from p2parena_cli.phones import qr
from p2parena_cli.web.feed import Feed
from p2parena_cli.web.navigator import Navigator
from p2parena_cli.web.uploads import KINDS, Uploads

MAX_MESSAGES_PER_SECOND = 100
"""From one page. Faster ones wait their turn."""
_TRY_AGAIN_LATER = 1013
_STATIC = Path(__file__).with_name("static")
# Not `mimetypes`, which on Windows believes a registry that often calls scripts plain text.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


Obey: TypeAlias = Callable[[bytes], Awaitable[dict[str, Any] | None]]
"""Does what a page says, and returns any reply for it alone. Raises `ArenaError` to refuse."""


def application(navigator: Navigator) -> Starlette:
    async def transcript(request: Request) -> Response:
        table = request.path_params.get("table")
        try:
            return download(
                navigator.transcript if table is None else await navigator.finished_transcript(table)
            )
        except p2parena.ArenaError:
            return not_found()

    async def upload(request: Request) -> Response:
        kind = request.path_params["kind"]
        return await receive_file(request, navigator.uploads, kind) if kind in KINDS else not_found()

    async def qr_code(request: Request) -> Response:
        if navigator.phones is None or navigator.phones.state.url is None:
            return not_found()
        return Response(qr.as_svg(navigator.phones.state.url), media_type=_MEDIA_TYPES[".svg"])

    async def socket(page: WebSocket) -> None:
        await page.accept()
        if navigator.pages.full:
            await page.close(_TRY_AGAIN_LATER)
            return
        with navigator.pages.page():
            await converse(page, navigator.feed, navigator.obey)

    return Starlette(
        routes=[
            WebSocketRoute("/socket", socket),
            Route("/transcript", transcript),
            Route("/transcript/{table}", transcript),
            Route("/upload/{kind}", upload, methods=["PUT"]),
            Route("/phones.svg", qr_code),
            static_route("index.html"),
        ]
    )


def static_route(front_page: str) -> Route:
    files = dict(_static_files())

    async def static(request: Request) -> Response:
        found = files.get(request.path_params["name"] or front_page)
        if found is None:
            return not_found()
        return Response(found.read_bytes(), media_type=_MEDIA_TYPES[found.suffix])

    return Route("/{name:path}", static)


def build() -> str:
    """Changes whenever any of the page's files does."""
    return hashlib.sha256(b"".join(path.read_bytes() for _, path in sorted(_static_files()))).hexdigest()[:16]


def download(path: Path | None) -> Response:
    return FileResponse(path, filename=path.name) if path and path.is_file() else not_found()


async def receive_file(request: Request, uploads: Uploads, kind: str) -> Response:
    try:
        await uploads.store(kind, request.stream())
    except p2parena.ArenaError as error:
        return JSONResponse(messages.error_message(error), 413 if error.code == "too-long" else 507)
    except ClientDisconnect:
        return Response(status_code=400)
    return Response(status_code=204)


def not_found() -> Response:
    return PlainTextResponse("There is nothing at this address.", 404)


async def converse(page: WebSocket, feed: Feed, obey: Obey) -> None:
    """Returns when the page has gone."""
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_tell, page, feed)
        await _hear(page, obey)
        nursery.cancel_scope.cancel()


def _static_files() -> Iterator[tuple[str, Path]]:
    for path in _STATIC.rglob("*"):
        if path.suffix in _MEDIA_TYPES:
            yield path.relative_to(_STATIC).as_posix(), path


async def _tell(page: WebSocket, feed: Feed) -> None:
    with suppress(WebSocketDisconnect):
        async for text in feed.reader():
            await page.send_text(text)


async def _hear(page: WebSocket, obey: Obey) -> None:
    with suppress(WebSocketDisconnect):
        while (received := await page.receive())["type"] == "websocket.receive":
            text = received.get("text") or ""
            try:
                reply = await obey(received.get("bytes") or text.encode())
            except p2parena.ArenaError as error:
                reply = messages.error_message(error)
            if reply is not None:
                await page.send_json(reply)
            await trio.sleep(1 / MAX_MESSAGES_PER_SECOND)
