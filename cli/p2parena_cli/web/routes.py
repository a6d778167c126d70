"""The page's files, its socket, and files to and from the player."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import trio
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

import p2parena
from p2parena_cli import messages
from p2parena_cli.web import uploads
from p2parena_cli.web.navigator import Navigator

MAX_MESSAGES_PER_SECOND = 100
"""From one page. Faster ones wait their turn."""
_TRY_AGAIN_LATER = 1013
_STATIC = Path(__file__).with_name("static")
# Not `mimetypes`, which on Windows believes a registry that often calls scripts plain text.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(navigator: Navigator) -> Starlette:
    files = dict(_static_files())
    uploading = trio.Lock()

    async def static(request: Request) -> Response:
        found = files.get(request.path_params["name"] or "index.html")
        if found is None:
            return _not_found()
        return Response(found.read_bytes(), media_type=_MEDIA_TYPES[found.suffix])

    async def transcript(request: Request) -> Response:
        table = request.path_params.get("table")
        try:
            path = navigator.transcript if table is None else await navigator.finished_transcript(table)
        except p2parena.ArenaError:
            return _not_found()
        return FileResponse(path, filename=path.name) if path and path.is_file() else _not_found()

    async def upload(request: Request) -> Response:
        if request.path_params["kind"] not in uploads.KINDS:
            return _not_found()
        try:
            async with uploading:
                await navigator.uploads.store(request.path_params["kind"], request.stream())
        except p2parena.ArenaError as error:
            return JSONResponse(messages.error_message(error), 413 if error.code == "too-long" else 507)
        except ClientDisconnect:
            return Response(status_code=400)
        return Response(status_code=204)

    async def socket(page: WebSocket) -> None:
        await page.accept()
        if navigator.pages.full:
            await page.close(_TRY_AGAIN_LATER)
            return
        with navigator.pages.page():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(_tell, page, navigator)
                await _hear(page, navigator)
                nursery.cancel_scope.cancel()

    return Starlette(
        routes=[
            WebSocketRoute("/socket", socket),
            Route("/transcript", transcript),
            Route("/transcript/{table}", transcript),
            Route("/upload/{kind}", upload, methods=["PUT"]),
            Route("/{name:path}", static),
        ]
    )


def _static_files() -> Iterator[tuple[str, Path]]:
    for path in _STATIC.rglob("*"):
        if path.suffix in _MEDIA_TYPES:
            yield path.relative_to(_STATIC).as_posix(), path


def _not_found() -> Response:
    return PlainTextResponse("There is nothing at this address.", 404)


async def _tell(page: WebSocket, navigator: Navigator) -> None:
    with suppress(WebSocketDisconnect):
        async for text in navigator.feed.reader():
            await page.send_text(text)


async def _hear(page: WebSocket, navigator: Navigator) -> None:
    with suppress(WebSocketDisconnect):
        while (received := await page.receive())["type"] == "websocket.receive":
            text = received.get("text") or ""
            try:
                reply = await navigator.obey(received.get("bytes") or text.encode())
            except p2parena.ArenaError as error:
                reply = messages.error_message(error)
            if reply is not None:
                await page.send_json(reply)
            await trio.sleep(1 / MAX_MESSAGES_PER_SECOND)
