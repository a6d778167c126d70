"""The published schemas accept unknown keys and kinds. Real games are held to closed copies of them."""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator, ValidationError

from p2parena import Removal, find_game, verify
from p2parena.engine.local import LocalGame
from p2parena.testing.tiny import TINY
from p2parena_cli.messages import _FIELDS, _OPTIONAL_FIELDS, event_message
from tests.games.ring.cheating import table_with_cheats
from tests.games.ring.helpers import Stage
from tests.table import Table

FOLDER = Path(__file__).parents[2] / "protocol" / "schemas"
JSON = ("--ui", "json")
ROOM_LINES = {"absent", "absence-over", "spectators", "score", "phones"}
TAGS = {"line": "type", "move": "do", "event": "kind"}
SEEDS = {"oracle": range(12), "ring": (0, 1, 2, 10, 14, 56)}


@cache
def published(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def objects(schema):
    """Every schema in it that lists an object's properties."""
    if isinstance(schema, dict) and schema.get("type") == "object" and "properties" in schema:
        yield schema
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from objects(part)


@cache
def kinds(name, union):
    """The definition that each kind leads to."""
    branches = published(name)["$defs"][union]["allOf"]
    return {each["if"]["properties"][TAGS[union]]["const"]: each["then"]["$ref"] for each in branches}


@cache
def validator(name, reference, closed):
    schema = deepcopy(published(name)) | {"$ref": reference}
    for each in list(objects(schema)) if closed else ():
        each["additionalProperties"] = False
    return Draft202012Validator(schema)


def validate(name, part, value, closed=True):
    reference = f"#/$defs/{part}"
    if closed and part in TAGS:
        if value[TAGS[part]] not in kinds(name, part):
            raise ValidationError(f"{value} is of a kind that is not described")
        reference = kinds(name, part)[value[TAGS[part]]]
    validator(name, reference, closed).validate(value)


def outline(value):
    """A value without its numbers, so that the many that are alike are validated once."""
    if isinstance(value, dict):
        return frozenset((key, outline(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return (frozenset(map(outline, value)),)
    if isinstance(value, str):
        return value.translate(str.maketrans("", "", "0123456789"))
    return value < 0 if type(value) is int else repr(value)


class Checker:
    def __init__(self, game):
        self.game = game
        self.seen = {part: set() for part in ("line", "move", "event", "topic")}
        self._outlines = set()

    def check(self, part, value, name=None):
        if part in self.seen:
            self.seen[part].add(value[TAGS[part]] if part in TAGS else value)
        if (key := (part, outline(value))) not in self._outlines:
            self._outlines.add(key)
            validate(name or self.game, part, json.loads(json.dumps(value)))

    def lines(self, lines):
        for number, line in enumerate(lines):
            self.check("line", line, "output")
            for part in line.keys() & {"event", "topic", *["view"] * (number % 10 == 0)}:
                self.check(part, line[part])
            for option in line.get("options", ()):
                self.check("move", option["move"])
                self.check("sealed", option["sealed"])
            if line.get("status") == "finished":
                self.check("details", line["details"])

    def verdicts(self, done):
        verdicts = [json.loads(line) for line in done.stdout.splitlines()]
        for verdict in verdicts:
            validate("verdict", "verdict", verdict, closed=False)
            own = (
                published(self.game)["$defs"]["details"]["properties"]
                if verdict["status"] == "finished"
                else ()
            )
            self.check("verdict", {key: verdict[key] for key in verdict if key not in own}, "verdict")
            if own:
                self.check("details", {key: verdict[key] for key in own})
        return verdicts


def send(seat, /, **line):
    validate("input", "line", line)
    seat.send(line)


def play_out(seat, ask):
    while ask["type"] == "ask":
        send(seat, type="choose", id=ask["id"], option=0)
        ask = seat.expect("ask", "result")
    return ask


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_a_schema_is_valid_open_and_describes_every_property(name):
    Draft202012Validator.check_schema(published(name))
    for each in objects(published(name)):
        assert "additionalProperties" not in each
        assert [key for key, value in each["properties"].items() if not value.get("description")] == []


def test_the_input_schema_has_the_lines_that_the_program_takes():
    lines = {kind: published("input")["$defs"][f"line-{kind}"]["required"] for kind in kinds("input", "line")}
    assert lines == {kind: ["type", *fields] for kind, fields in _FIELDS.items()}
    for kind, required in lines.items():
        described = published("input")["$defs"][f"line-{kind}"]["properties"]
        assert described.keys() - set(required) == _OPTIONAL_FIELDS.get(kind, {}).keys()


@pytest.mark.slow
def test_a_hosted_game_of_oracle_rumble_prints_every_line_but_orders_and_a_rooms(start, cli, tmp_path):
    # Enough life that the guest outlasts an attack by the bot. A KILL would win before the host is asked.
    (tmp_path / "house.toml").write_text("[start]\nlife = 19\n")
    table = ("--players", 3, "--bots", 1, "--turn-limit", 600, "--ruleset", tmp_path / "house.toml")
    host = start("host", *table, *JSON)
    lobby = host.expect("lobby")
    joining = ("join", lobby["code"], "--address", lobby["addresses"][0], *JSON)
    spectator, guest = start(*joining, "--watch", home="spectator"), start(*joining, home="guest")
    guest.expect("start")
    spectator.expect("start")
    send(guest, type="chat", text="hello")
    send(guest, type="choose", id=0, option=0)
    send(guest, type="resign")
    assert guest.expect("result")["status"] == "resigned"
    ask = host.expect("ask")
    send(host, type="suggest", id=ask["id"])
    suggestion = host.expect("suggestion")
    assert ask["options"][suggestion["option"]]["text"] == suggestion["text"]
    result = play_out(host, ask)

    checker = Checker("oracle")
    for seat in (host, guest, spectator):
        checker.lines(seat.messages)
    left = cli("play", "--players", 2, *JSON)
    checker.lines(map(json.loads, left.stdout.splitlines()))
    assert checker.seen["line"] == kinds("output", "line").keys() - {"orders", *ROOM_LINES}

    (tmp_path / "cut").write_bytes(Path(result["transcript"]).read_bytes()[:-1])
    for bot in ("default", "random"):
        forked = Table(2, find_game("oracle"), bot=bot)
        (tmp_path / bot).write_bytes(forked.run(until=lambda t=forked: t.step() > 15).peers[0].transcript())
    files = [result["transcript"], *(tmp_path / name for name in ("cut", "missing", "default", "random"))]
    verdicts = checker.verdicts(cli("verify", "--json", *files))
    assert [each["status"] for each in verdicts] == ["finished", "invalid", "unreadable", *["unfinished"] * 2]
    assert verdicts[0]["removed"] and verdicts[-1]["conflict"]


def test_a_game_of_ring_arena_prints_its_orders_too(start, cli, tmp_path):
    (tmp_path / "short.toml").write_text("[limits]\nrounds = 2\n")
    seat = start("play", "ring", "--players", 2, "--ruleset", tmp_path / "short.toml", *JSON)
    ask = seat.expect("ask")
    send(seat, type="order", name="quickcast", on=False)
    result = play_out(seat, ask)
    checker = Checker("ring")
    checker.lines(seat.messages)
    assert "orders" in checker.seen["line"]
    assert checker.verdicts(cli("verify", "--json", result["transcript"]))[0]["status"] == "finished"


def test_findings_are_in_the_result_and_the_verdict(cli, tmp_path):
    table = table_with_cheats()
    (tmp_path / "game").write_bytes(table.peers[0].transcript())
    checker, result = Checker("ring"), event_message(table.peers[0].end)
    checker.lines([result])
    (verdict,) = checker.verdicts(cli("verify", "--json", tmp_path / "game"))
    assert [each["proved"] for each in verdict["findings"]] == [False, True]
    assert verdict["findings"] == list(result["findings"])


def test_an_eliminated_seat_is_marked_in_the_removal_and_the_verdict():
    table = Table(4, mode="friendly").run(5)
    (removal,) = table.seen(table.peers[0].end.winners[0], Removal)
    verdict = verify(table.peers[0].transcript(), game=TINY).to_json()
    assert verdict["removed"] == [{"seat": removal.seat, "why": "resigned", "eliminated": True}]
    validate("verdict", "verdict", {"file": "game.p2pa", **verdict})
    assert event_message(removal)["eliminated"]
    validate("output", "line", event_message(removal))


def play_locally(checker, local, rng):
    """Default bots with some random moves. One player leaves, and views are sampled."""
    seats = range(len(local.setup.names))
    bots = [find_game(checker.game).bot("default")(local.setup, rng) for _ in seats]
    leaving = rng.randrange(300)
    while local.result is None:
        answers = {}
        for seat, prompt in local.prompts().items():
            answers[seat] = prompt.options[bots[seat](prompt)]
            if rng.random() < 0.5:
                answers[seat] = rng.choice(prompt.options)
            checker.check("topic", prompt.topic)
            for option in (answers[seat], prompt.options[-1]):
                checker.check("move", option.move)
                checker.check("sealed", option.seals)
            if rng.random() < 0.01:
                checker.check("view", prompt.view)
        local.answer(answers, check=False)
        if len(seats) > 2 and 0 <= leaving <= local.decisions:
            local.leave(rng.choice(seats))
            leaving = -1
    for event in local.events:
        checker.check("event", event)
    checker.check("view", local.rules.view(local.eyes(None)))
    checker.check("details", local.result.details)


def tables(game):
    """Sizes and rulesets. In Ring Arena, frail and rich mages with odd books bring the rare events early."""
    if game.id == "oracle":
        return [(4, {}), (2, {}), (3, {"start": {"life": 60}})]
    standard = game.ruleset()

    def brawl(*words):
        book = {key: 1 for key, card in standard["cards"].items() if any(w in repr(card) for w in words)}
        return {
            "start": {"life_change": -25, "mana": 99},
            "limits": {"rounds": 6, "points": 500},
            "mages": {mage: {"book": book} for mage in standard["mages"]},
        }

    traps, tricks = (
        brawl("trigger", "'fast'"),
        brawl("rouse", "drain", "upkeep", "spawn", "defense", "daze", "heal"),
    )
    return [(2, {"limits": {"rounds": 8}}), (6, traps), (6, tricks)]


@pytest.mark.parametrize("name", ["oracle", "ring"])
def test_games_show_every_described_kind_and_nothing_else(name):
    game, checker = find_game(name), Checker(name)
    described = {part: set(kinds(name, part)) for part in ("move", "event")}
    described["topic"] = set(published(name)["$defs"]["topic"]["enum"])
    if name == "ring":
        # Nobody can leave a `LocalGame` during a roll.
        stage = Stage()
        stage.place("B2", "B2")
        stage.leaving = [[1]]
        stage.attack(*stage.mages)
        for event in stage.events:
            checker.check("event", event)
    # These seeds show every kind soon. Under changed rules it plays on until the rarest has turned up.
    seeds, choices = [*SEEDS[name], *range(1000, 1200)], tables(game)
    for number, seed in enumerate(seeds, 1):
        players, changes = choices[seed % len(choices)]
        local = LocalGame(game, players, seed, ruleset=game.check_ruleset(changes))
        checker.check("view", local.rules.view(local.eyes(0)))
        play_locally(checker, local, Random(seed))
        missing = {kind for part in described for kind in described[part] - checker.seen[part]}
        if not missing and number >= len(SEEDS[name]):
            break
    assert missing == set()


@pytest.mark.parametrize(
    ("name", "part", "value"),
    [
        ("output", "line", {"type": "chat", "seat": "0", "name": "Bo", "text": "hello"}),
        ("output", "line", {"type": "ask", "id": 5, "text": "Block?"}),
        ("output", "line", {"text": "hello"}),
        ("input", "line", {"type": "choose", "id": 5, "option": True}),
        ("input", "line", {"type": "play-on"}),
        ("input", "line", {"type": "ready", "on": 1}),
        ("output", "line", {"type": "score", "games": 1, "standings": [{"name": "Bo"}], "text": ""}),
        ("verdict", "verdict", {"file": "a.p2pa", "status": "finished"}),
        ("oracle", "event", {"kind": "mill", "seat": 0, "faces": ["fire-10"]}),
        ("ring", "move", {"do": "rest", "piece": 0, "path": ["D1"]}),
    ],
)
def test_a_wrong_value_fails_the_published_schema(name, part, value):
    with pytest.raises(ValidationError):
        validate(name, part, value, closed=False)


@pytest.mark.parametrize(
    "line", [{"type": "weather"}, {"type": "error", "code": "", "message": "", "new": 1}]
)
def test_an_addition_passes_the_published_schema_and_fails_the_closed_one(line):
    validate("output", "line", line, closed=False)
    with pytest.raises(ValidationError):
        validate("output", "line", line)
