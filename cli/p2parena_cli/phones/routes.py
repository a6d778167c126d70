"""What the QR code's address serves, and what a phone's own secret does. Nothing else is served."""

import time
from typing import Any

import trio
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Scope
from starlette.websockets import WebSocket

import p2parena
from p2parena_cli import messages
from p2parena_cli.phones.guests import Guests
from p2parena_cli.phones.phone import MAX_PHONE_SILENCE_SECONDS, Phone
from p2parena_cli.web import routes
from p2parena_cli.web.guard import Guard, is_token
from p2parena_cli.web.openers import field

MAX_PHONE_MESSAGES_PER_SECOND = 20
MAX_REQUEST_BYTES = 1024
_PAUSE_FOR_EACH_SECOND_OF_WORK = 9
_UNKNOWN = (
    "This address opens nothing here. Scan the QR code again, and type the same name to get your seat back."
)


def application(guests: Guests, host: str) -> ASGIApp:
    """`host` is the address and port that a phone must have asked for."""
    for_asking, for_a_seat = _for_asking(guests), _for_a_seat()

    def find(token: str, scope: Scope) -> ASGIApp | None:
        connection = scope["state"]["connection"]
        if is_token(token, guests.token):
            guests.connections.recognise(connection, f"asking from {connection.address}")
            return for_asking
        phone = guests.with_secret(token)
        if phone is None:
            guests.connections.note_wrong_try(connection)
            return None
        guests.connections.recognise(connection, phone.known.digest)
        scope["phone"] = phone
        return for_a_seat

    return Guard(find, (host,), wrong_host="Use the address in the QR code.", wrong_token=_UNKNOWN)


def _for_asking(guests: Guests) -> Starlette:
    async def about(request: Request) -> Response:
        return JSONResponse({"owner": guests.around.owner.name})

    async def ask(request: Request) -> Response:
        try:
            message = {**messages.decode(await _short_body(request)), "type": "ask"}
            name, watching = field(message, "name", str), field(message, "watch", bool, False)
            address = request.scope["state"]["connection"].address
            return JSONResponse({"secret": guests.ask(name, watching=watching, address=address)})
        except p2parena.ArenaError as error:
            return JSONResponse(messages.error_message(error), 429 if error.code == "too-many" else 400)
        except ClientDisconnect:
            return Response(status_code=400)

    static = routes.static_route("phone.html")
    return Starlette(routes=[Route("/about", about), Route("/ask", ask, methods=["POST"]), static])


async def _short_body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise p2parena.AnswerError(f"A request is at most {MAX_REQUEST_BYTES} bytes long.", "too-long")
    return body


def _for_a_seat() -> Starlette:
    async def about(request: Request) -> Response:
        return JSONResponse({"name": request.scope["phone"].known.name})

    async def transcript(request: Request) -> Response:
        return routes.download(request.scope["phone"].transcript)

    async def upload(request: Request) -> Response:
        uploads = request.scope["phone"].uploads
        return routes.not_found() if uploads is None else await routes.receive_file(request, uploads, "deck")

    async def socket(page: WebSocket) -> None:
        phone: Phone = page.scope["phone"]
        await page.accept()
        phone.heard_at = trio.current_time()
        # A phone that locks its screen may leave its socket open, and say nothing more.
        with phone.pages.page(), trio.move_on_after(MAX_PHONE_SILENCE_SECONDS) as silence:

            async def obey(data: bytes) -> dict[str, Any] | None:
                silence.relative_deadline, phone.heard_at = MAX_PHONE_SILENCE_SECONDS, trio.current_time()
                return await _in_its_turn(phone, data)

            await routes.converse(page, phone.feed, obey)

    return Starlette(
        routes=[
            WebSocketRoute("/socket", socket),
            Route("/about", about),
            Route("/transcript", transcript),
            Route("/upload/deck", upload, methods=["PUT"]),
            routes.static_route("index.html"),
        ]
    )


async def _in_its_turn(phone: Phone, data: bytes) -> dict[str, Any] | None:
    """However costly its messages are, a phone gets about a tenth of the time that the table runs in."""
    async with phone.turn:
        await trio.sleep_until(phone.rests_until)
        began, kind = time.thread_time(), None
        try:
            kind = messages.decode(data).get("type")
            return {"type": "pong", "now": time.time()} if kind == "ping" else await phone.obey(data)
        finally:
            # A suggestion is worked out once, in a thread, while the table goes on in this one.
            work = 0 if kind == "suggest" else time.thread_time() - began
            pause = max(1 / MAX_PHONE_MESSAGES_PER_SECOND, _PAUSE_FOR_EACH_SECOND_OF_WORK * work)
            phone.rests_until = trio.current_time() + pause
