"""One whole evening, with five processes on five machines that find each other by one code."""

import json
import signal
import time

from tests.processes import Players, last, lines

GRACE = 3
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
ROOM = ("--ui", "json", "--room")


def hunting(prey):
    """Each seat attacks only its prey. Two kills by one player would end the game at once."""

    def candidates(ask):
        moves, target = [option["move"] for option in ask["options"]], prey.get(ask["view"]["seat"])
        attacks = [i for i, move in enumerate(moves) if move["do"] == "attack" and move["target"] == target]
        return attacks or [i for i, move in enumerate(moves) if move["do"] in ("end", "take", "discard")]

    return candidates


def test_an_evening_among_five_friends(lan, start, cli, tmp_path):
    (tmp_path / "oracle.toml").write_text("[start]\nlife = 4\n")
    (tmp_path / "ring.toml").write_text("[start]\nlife_change = -28\n")
    machines, players, people = dict(zip(NAMES, lan.hosts(5), strict=True)), Players(), {}

    def run(name, *arguments, bot=()):
        people[name] = players.add(start(*arguments, *ROOM, *bot, home=name, **machines[name].options))
        return people[name]

    def everyone(kind, wanted=lambda message: True, wait=players.wait):
        """Each running person's latest such line."""

        def all_have_it():
            latest = [last(each, kind) for each in people.values()]
            return all(message and wanted(message) for message in latest) and latest

        return wait(all_have_it)

    def kill(name):
        people.pop(name).process.kill()

    # Five people gather on one code, and see the house rules before they sign.
    house_rules = ("--ruleset", tmp_path / "oracle.toml", "--mode", "friendly", "--grace", GRACE)
    ada = run("Ada", "host", "--name", "Ada", *house_rules)
    code = players.wait(lambda: last(ada, "lobby"))["code"]
    for name in NAMES[1:]:
        run(name, "join", code, "--name", name)
    assert all(roster["changes"] for roster in everyone("roster", lambda roster: len(roster["players"]) == 5))
    for name in NAMES:
        people[name].send({"type": "start" if name == "Ada" else "ready"})
    seated = everyone("start")[0]["names"]

    # One is stopped for three graces. The others are asked, say nothing, and the sleeper plays on.
    at_random, seat = players.candidates, seated.index
    players.candidates = hunting({})
    players.move(5)
    sleeper = people.pop("Cy")
    sleeper.process.send_signal(signal.SIGSTOP)
    stopped_at = time.monotonic()
    everyone("absent", lambda question: question["seat"] == seat("Cy"))
    players.wait(lambda: time.monotonic() > stopped_at + 3 * GRACE)
    sleeper.process.send_signal(signal.SIGCONT)
    everyone("absence-over")
    people["Cy"] = sleeper

    # Two are eliminated, and each is killed as soon as its own screen shows that.
    def is_out(name):
        events = [line["event"] for line in lines(people[name], "event")]
        return any(event["kind"] == "out" and event["seat"] == seat(name) for event in events)

    killed = ["Di", "Ed"]
    for hunter, name in zip(("Bo", "Cy"), killed, strict=True):
        players.candidates = hunting({seat(hunter): seat(name)})
        players.play_until(lambda name=name: is_out(name))
        assert not last(people[name], "result")
        kill(name)
    players.candidates = at_random
    first = everyone("result", wait=players.play_until)
    assert {result["status"] for result in first} == {"finished"}

    # The host leaves, a guest calls Ring Arena, and one of the killed comes back with the same code.
    people.pop("Ada").process.stdin.close()
    assert ada.finish() == 0
    caller = next(iter(people.values()))
    caller.send({"type": "again", "game": "ring", "ruleset": str(tmp_path / "ring.toml")})
    returned = run(killed[0], "join", code)
    everyone("roster", lambda roster: roster["game"] == "ring" and len(roster["players"]) == 3)
    assert last(returned, "result")["winners"] == first[0]["winners"]
    first.append(last(returned, "result"))
    for each in people.values():
        each.send({"type": "ready"})
    everyone("start", lambda line: line["game"] == "ring")
    players.move(10)

    # Everyone stops. They come back one by one, three graces apart, and finish.
    stopped = list(people)
    for name in stopped:
        kill(name)
    for name in stopped:
        came_back = run(name, "join", code, bot=("--bot", "default"))
        players.wait(lambda came_back=came_back: last(came_back, "start"))
        if name != stopped[-1]:
            time.sleep(3 * GRACE)
    second = everyone("result")
    assert {score["games"] for score in everyone("score", lambda score: score["games"] == 2)} == {2}

    transcripts = sorted(tmp_path.glob("*/transcripts/*.p2pa"))
    assert set(map(str, transcripts)) == {result["transcript"] for result in first + second}
    done = cli("verify", "--json", *transcripts)
    verdicts = list(map(json.loads, done.stdout.splitlines()))
    assert (done.returncode, len(verdicts), len({each["table"] for each in verdicts})) == (0, 7, 2)
    assert all(removal.get("eliminated") for each in verdicts for removal in each["removed"])
    assert {removal["why"] for each in verdicts for removal in each["removed"]} == {"resigned"}
