"""The JSON messages between a seat and a front end, whatever carries them."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Any, assert_never

import p2parena
from p2parena_cli.versions import game_at

MAX_MESSAGE_BYTES = 16_384

_FIELDS: dict[str, dict[str, type]] = {
    "choose": {"id": int, "option": int},
    "suggest": {"id": int},
    "chat": {"text": str},
    "resign": {},
    "order": {"name": str, "on": bool},
    "ready": {},
    "deck": {},
    "start": {},
    "remove": {"seat": int},
    "change": {},
    "play-on": {"seat": int},
    "wait": {"seat": int},
    "again": {},
    "phones": {},
    "let-in": {"phone": int},
    "turn-away": {"phone": int},
}
_OPTIONAL_FIELDS: dict[str, dict[str, type]] = {
    "ready": {"on": bool, "terms": str},
    "deck": {"file": str},
    "change": {"game": str, "ruleset": str, "bots": int, "opponents": str},
    "again": {"game": str, "ruleset": str},
    "phones": {"on": bool},
}
TYPE_NAMES = {int: "a whole number", str: "a string", bool: "true or false"}


def event_message(event: p2parena.Event) -> dict[str, Any]:
    match event:
        case p2parena.Lobby():
            kind = "lobby"
        case p2parena.Roster():
            kind = "roster"
        case p2parena.Start():
            kind = "start"
        case p2parena.Happening():
            kind = "event"
        case p2parena.View():
            kind = "view"
        case p2parena.Ask():
            kind = "ask"
        case p2parena.Waiting():
            kind = "waiting"
        case p2parena.Removal():
            kind = "removal"
        case p2parena.Chat():
            kind = "chat"
        case p2parena.Notice():
            kind = "notice"
        case p2parena.Absent():
            kind = "absent"
        case p2parena.AbsenceOver():
            kind = "absence-over"
        case p2parena.Spectators():
            kind = "spectators"
        case p2parena.Score():
            kind = "score"
        case p2parena.End():
            return {"type": "result", **asdict(event), "transcript": _text_or_none(event.transcript)}
        case _:
            assert_never(event)
    message = {"type": kind, **asdict(event)}
    if message.get("layout") is None:
        # A game without a layout has the lines that it had in the first release.
        message.pop("layout", None)
    return message


def orders_message(seat: p2parena.Seat, start: p2parena.Start) -> dict[str, Any]:
    known = game_at(start).orders
    orders = [{"name": name, "on": on, "text": known[name].text} for name, on in seat.orders.items()]
    return {"type": "orders", "orders": orders}


def error_message(error: p2parena.ArenaError) -> dict[str, Any]:
    return {"type": "error", "code": error.code, "message": str(error)}


def left_message(transcript: object, *, resumable: bool) -> dict[str, Any]:
    return {"type": "left", "resumable": resumable, "transcript": _text_or_none(transcript)}


def obey(seat: p2parena.Seat, data: bytes) -> str:
    """Do what a message tells the seat to, and return its type.

    Raises `AnswerError` for any message that is not accepted, and then changes nothing.
    """
    message = parse(data)
    kind: str = message["type"]
    match kind:
        case "choose":
            seat.choose(message["id"], message["option"])
        case "chat":
            seat.chat(message["text"])
        case "order":
            seat.set_order(message["name"], message["on"])
        case "resign":
            seat.resign()
        case _:
            _obey_in_the_room(seat, message)
    return kind


async def suggestion_message(seat: p2parena.Seat, data: bytes, ask: p2parena.Ask | None) -> dict[str, Any]:
    """The reply to `suggest`. `ask` is the latest that was shown. Raises `AnswerError`."""
    question = parse(data)["id"]
    if ask is None or ask.id != question:
        raise p2parena.AnswerError(f"Question {question} is not open.", "stale-question")
    option = await seat.suggest(question)
    return {"type": "suggestion", "id": question, "option": option, "text": ask.options[option].text}


def _obey_in_the_room(seat: p2parena.Seat, message: dict[str, Any]) -> None:
    match message["type"]:
        case "ready":
            seat.ready(message.get("on") is not False, terms=message.get("terms"))
        case "deck":
            seat.pick_deck(message.get("file"))
        case "start":
            seat.start()
        case "remove":
            seat.remove(message["seat"])
        case "change":
            seat.change(**{key: message.get(key) for key in _OPTIONAL_FIELDS["change"]})
        case "play-on":
            seat.play_on(message["seat"])
        case "wait":
            seat.wait(message["seat"])
        case "again":
            seat.again(message.get("game"), ruleset=message.get("ruleset"))


def decode(data: bytes) -> dict[str, Any]:
    """Raises `AnswerError` unless this is one flat JSON object, within the size limit."""
    if len(data) > MAX_MESSAGE_BYTES:
        raise p2parena.AnswerError(f"A message is at most {MAX_MESSAGE_BYTES} bytes long.", "too-long")
    try:
        message = json.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise p2parena.AnswerError("That is not JSON in UTF-8.", "bad-json") from None
    if not isinstance(message, dict) or any(isinstance(value, dict | list) for value in message.values()):
        raise p2parena.AnswerError("A message is one JSON object, with nothing nested in it.", "bad-message")
    return message


def parse(data: bytes) -> dict[str, Any]:
    """Raises `AnswerError` unless it is a known message with the right fields."""
    message = decode(data)
    kind = message.get("type")
    if kind not in _FIELDS:
        raise p2parena.AnswerError(f'"type" must be one of: {", ".join(_FIELDS)}.', "bad-message")
    given = {
        key: each for key, each in _OPTIONAL_FIELDS.get(kind, {}).items() if message.get(key) is not None
    }
    for key, expected in (_FIELDS[kind] | given).items():
        # Not isinstance: true is not 1.
        if type(message.get(key)) is not expected:
            code = "bad-option" if key == "option" else "bad-message"
            raise p2parena.AnswerError(f'"{kind}" needs "{key}", {TYPE_NAMES[expected]}.', code)
    return message


def _text_or_none(path: object) -> str | None:
    return None if path is None else str(path)
