"""Vectors for export.md: transcripts with their exports, and faulty pairs that are made from those."""

import json
from functools import partial, reduce
from itertools import takewhile
from operator import eq, getitem

from p2parena import export
from p2parena.dealer.group import decode_scalar
from p2parena.dealer.proof import prove
from p2parena.log.messages import Entry, Resignation
from p2parena.wire.codec import flatten, pack

from .games import ONE_DECK, RESHUFFLE
from .inputs import fixed, flipped
from .script import Script

KEPT = "a reshuffle with kept cards, and integers over 2^53"
SHARED = "a shared deck with a hand-over, a leaver and a redeal"
CONVICTED = "a conviction for an illegal move, which settles the game"
CUT = "a game that stops before its closing step"
CUT_AT_A_REGROUP = "a game that stops at a regroup"

reshuffle = partial(Script, game=RESHUFFLE)


def one_deck(until=None):
    script = Script(4, protocol=2, game=ONE_DECK).play(7)
    script.regroup((0, 1, 3), (2,)).play(9)
    return script.regroup((0, 1), (), [script.sign(3, Resignation, script.chain.tip.head)]).play(until)


def convicted():
    script = reshuffle(3).play(1)
    no_option = pack((flatten({"card": 99}), (), ()))
    return script.regroup((1, 2), (), [script.sign(0, Entry, script.chain.dealer.asked, no_option)]).play()


def exported(script):
    """Without the library's own words, which can change."""
    whole = export(script.file(), game=script.charter.game)
    events = (item for item in whole["story"] if item["type"] == "event")
    return {key: whole[key] for key in ("export_version", "steps", "result", "ruleset")} | {
        "verdict": {key: whole["verdict"][key] for key in ("table", "game", "names", "steps", "winners")},
        "story": [{key: item[key] for key in ("type", "step", "event")} for item in events],
    }


def as_text(data):
    return json.dumps(data, separators=(",", ":"), sort_keys=True)


def game_case(name, script):
    chain = script.chain
    verdict = {
        "status": "attested" if chain.closed else "unfinished",
        "steps": chain.tip.number,
        "winners": chain.match.result.winners if chain.closed else (),
        "removed": [
            {"seat": drop.seat, "why": drop.why} | ({"eliminated": True} if drop.eliminated else {})
            for drop in chain.drops
        ],
    }
    return {"name": name, "verdict": verdict, "export": as_text(exported(script)), "hex": script.file().hex()}


def forged(script, forge):
    """Both files, with one more step that all have signed. Only its first body is wrong."""
    node = script.next_step(lambda body: forge(script, body))
    transcript = script.file(node)
    data = exported(script.play(node.number))
    data["steps"][-1]["head"] = node.head.hex()
    return {"hex": transcript.hex(), "export": as_text(data)}


def proved_for(arrange):
    """A sound proof for another list than the verifier's, which has the two kept commitments first."""

    def forge(script, body):
        statement = script.chain.dealer.statement(0, script.chain.match.request.decks[0], body[0])
        commitments = arrange(statement.commitments)
        openings = [script.hands[0]._openings[commitment] for commitment in commitments]
        claim = statement._replace(faces=tuple(sorted(face for face, _ in openings)), commitments=commitments)
        return [body[0], prove(claim, [(face, decode_scalar(r)) for face, r in openings], script.random)]

    return forge


def reopened(value):
    return lambda _, move: [move[0], [[move[1][0][0], value, move[1][0][2]]], move[2]]


def false_bodies():
    cases = {
        "a proof that ignores the kept cards": (2, proved_for(lambda C: C[2:])),
        "a proof that swaps the kept cards": (2, proved_for(lambda C: (C[1], C[0], *C[2:]))),
        "a move that opens a card falsely": (1, reopened("joker")),
        "a false reveal": (5, lambda _, body: [fixed("other"), body[1]]),
    }
    for name, (after, forge) in cases.items():
        yield name, KEPT, forged(reshuffle(2).play(after), forge)
    spoiled = forged(one_deck(12), lambda _, body: [body[0], flipped(body[1], 0)])
    yield "a bad proof in a redeal", SHARED, spoiled


def changes(games):
    """Each status, with the cases in which only the export is changed."""

    def put(game, *path, to):
        """`to` is the new value, or a function from the old one."""
        data = json.loads(games[game]["export"])
        parent = reduce(getitem, path[:-1], data)
        parent[path[-1]] = to(parent[path[-1]]) if callable(to) else to
        return game, {"export": as_text(data)}

    def ask(game, step, key, value, index=0):
        return put(game, "steps", step, "requests", index, key, to=value)

    def rewrite(game, *pairs):
        return game, {"export": reduce(lambda text, pair: text.replace(*pair), pairs, games[game]["export"])}

    def last_request(game, kind, **keys):
        """No entry answers it, so nothing but the request itself can be at fault."""
        return put(game, "steps", -1, "requests", to=[{"kind": kind, "faces": [], "eliminated": [], **keys}])

    def part(seat, *handles):
        return [{"seat": seat, "handles": handles}]

    def with_unsigned_event(game, step):
        data = json.loads(games[game]["export"])
        data["steps"][step]["events"] = [{"kind": "more"}]
        data["story"].append({"type": "event", "step": step, "event": {"kind": "more"}})
        return game, {"export": as_text(data)}

    more = {"type": "event", "step": 7, "event": {"kind": "more"}}
    end = {"kind": "end", "faces": [], "eliminated": []}
    no_rules = {
        "a seat that does not exist": last_request(CUT, "ask", seats=[2]),
        "seats out of order": last_request(CUT, "ask", seats=[1, 0]),
        "an eliminated seat that does not exist": last_request(CUT, "end", eliminated=[2]),
        "an unknown key": last_request(CUT, "end", seats=[]),
        "a seat that is eliminated again": ask(SHARED, 18, "eliminated", [3]),
        "a handle that does not exist": last_request(CUT, "mix", handles=[99]),
        "a card twice in a mix": last_request(CUT, "mix", handles=[0, 0]),
        "a shuffle of another seat's card": last_request(CUT, "shuffle", parts=part(1, 10)),
        "a showing of a face-up card": last_request(CUT, "show", parts=part(0, 4)),
        "a flip of a card that is not mixed": last_request(CUT, "flip", handles=[10]),
        "a deal of a card that is not mixed": last_request(CUT, "deal", pairs=[[1, 10]]),
    }
    invalid = {
        "an event is changed": rewrite(KEPT, ('"kind":"played"', '"kind":"passed"')),
        "an integer is rounded": rewrite(KEPT, (f'"odd":{2**53 + 1}', f'"odd":{2**53}')),
        "the winners are changed": rewrite(SHARED, ('"winners":[0,1]', '"winners":[0]')),
        "a shuffled face is changed": ask(KEPT, 0, "faces", ["ace", "ace", "three", "four"]),
        "a reshuffle keeps other cards": ask(KEPT, 2, "parts", part(0, 5, 4)),
        "an elimination is left out": ask(SHARED, 6, "eliminated", []),
        "a settled game is said to go on": put(CONVICTED, "steps", 2, "requests", to=[]),
        "a game that goes on is said to be settled": put(SHARED, "steps", 8, "requests", to=[end]),
        "a step too few": put(CUT, "steps", to=lambda steps: steps[:-1]),
        "a step too many": put(KEPT, "steps", to=lambda steps: [*steps, steps[-1]]),
        "another head": put(KEPT, "steps", 3, "head", to=fixed("other").hex()),
        "no request left": put(CUT, "steps", -1, "requests", to=[]),
        "a request left over": put(KEPT, "steps", 1, "requests", to=lambda requests: requests * 2),
        **{f"a request with {name}": case for name, case in no_rules.items()},
        "an unsigned event in the last step": with_unsigned_event(CUT, 6),
        "an unsigned event before a last regroup": with_unsigned_event(CUT_AT_A_REGROUP, 1),
        "a result without a closing step": put(CUT, "result", to={"winners": [], "details": {}}),
        "a closing step without a result": put(CONVICTED, "result", to=None),
        "another ruleset": put(KEPT, "ruleset", to={"jokers": 2}),
        "a story that lacks an event": put(KEPT, "story", to=lambda story: story[:-1]),
        "a story with another event": put(KEPT, "story", 1, "event", "face", to="joker"),
        "a story with an event at another step": put(KEPT, "story", 1, "step", to=3),
        "a story that goes on after the close": put(KEPT, "story", to=lambda story: [*story, more]),
        "a verdict with another table": put(KEPT, "verdict", "table", to=fixed("other").hex()),
        "a verdict with another game": put(KEPT, "verdict", "game", to="tiny"),
        "a verdict with other names": put(KEPT, "verdict", "names", to=lambda names: names[::-1]),
        "a verdict with other steps": put(KEPT, "verdict", "steps", to=6),
        "a verdict with other winners": put(KEPT, "verdict", "winners", to=[0, 1]),
    }
    unreadable = {
        "an export that is cut off": (KEPT, {"export": games[KEPT]["export"][:-1]}),
        "another export version": put(KEPT, "export_version", to=2),
        "true for the export version": put(KEPT, "export_version", to=True),
        "no steps": rewrite(KEPT, ('"steps":[', '"stops":[')),
        "a request of an unknown kind": last_request(CUT, "juggle"),
        "a bound of 0": last_request(CUT, "chance", bounds=[0]),
        "text for a seat": ask(KEPT, 1, "seats", ["0"]),
        "a fraction in an event": put(KEPT, "steps", 1, "events", 0, "odd", to=1.0),
        "an integer over 64 bits in an event": put(KEPT, "steps", 1, "events", 0, "most", to=2**64),
        "half a surrogate pair for U+FFFD": put(KEPT, "steps", 1, "events", 0, "sign", to="\ud800"),
    }
    return {"invalid": invalid, "unreadable": unreadable}


def agreeing(old, new):
    """For how many characters the two start alike."""
    return sum(takewhile(bool, map(eq, old, new)))


def splice(old, new):
    start = agreeing(old, new)
    tail = agreeing(old[start:][::-1], new[start:][::-1])
    return [start, len(old) - tail, new[start : len(new) - tail]]


def exports():
    scripts = {
        KEPT: reshuffle(2).play(),
        SHARED: one_deck(),
        CONVICTED: convicted(),
        CUT: reshuffle(2).play(6),
        CUT_AT_A_REGROUP: reshuffle(3).play(1).regroup((0, 1), (2,)),
    }
    games = {name: game_case(name, script) for name, script in scripts.items()}
    faults = [("invalid", *case) for case in false_bodies()]
    for status, cases in changes(games).items():
        faults += [(status, name, *case) for name, case in cases.items()]
    faulty = [
        {"name": name, "status": status, "game": game}
        | {f"{key}_splice": splice(games[game][key], text) for key, text in files.items()}
        for status, name, game, files in faults
    ]
    return {"games": list(games.values()), "faulty": faulty}
