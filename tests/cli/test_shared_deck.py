"""Hearts between real processes, one of which dies."""

import json

import pytest

from tests.processes import Players, last, lines

JSON = ("--ui", "json")


def events(running, kind):
    told = [line["event"] for line in lines(running, "event")]
    return [event for event in told if event["kind"] == kind]


def table_of(running):
    return next(line["view"] for line in running.messages[::-1] if "view" in line)


def seat_of(running):
    return last(running, "start")["seat"]


@pytest.mark.slow
def test_one_of_four_is_killed_in_mid_trick_and_the_rest_keep_their_hands_and_finish(start, cli):
    players = Players()
    # The seat that resumes must start and go through its journal within this grace.
    table = ("hearts", "--players", 4, "--ruleset", "short", "--grace", 30)
    host = players.add(start("host", *table, *JSON, home="host"))
    lobby = players.wait(lambda: last(host, "lobby"))
    joining = ("join", lobby["code"], "--address", lobby["addresses"][0], *JSON)
    homes = {players.add(start(*joining, "--name", name, home=name)): name for name in ("Bo", "Cy", "Di")}
    spectator = players.add(start(*joining, "--watch", home="watching"))

    # A trick is half played, and it is a guest's turn.
    players.play_until(lambda: events(host, "trick"))
    while (victim := players.settle()) is host or not table_of(victim)["trick"]:
        players.move(1)
    moment, staying = table_of(victim), [each for each in (host, *homes) if each is not victim]
    players.wait(lambda: all(table_of(each)["trick"] == moment["trick"] for each in staying))
    hands = {
        seat_of(each): {card["face"] for card in table_of(each)["players"][seat_of(each)]["hand"]}
        for each in (host, *homes)
    }
    played_before = len(events(victim, "play"))
    victim.process.kill()

    # Once the cards have been redealt, another guest crashes and resumes.
    players.wait(lambda: all(events(each, "turn-up") for each in staying))
    crashed = staying.pop()
    crashed.process.kill()
    crashed.process.wait()
    staying.append(players.add(start("resume", *JSON, home=homes[crashed])))
    results = players.finish(*staying, spectator)

    rest_of_the_hand = events(spectator, "play")[played_before:52]
    assert {
        seat: {each["face"] for each in rest_of_the_hand if each["seat"] == seat} for seat in hands
    } == hands
    assert all(len(deal["seats"]) == 3 for deal in events(spectator, "deal")[1:])
    done = cli("verify", "--json", *(result["transcript"] for result in results))
    verdicts = list(map(json.loads, done.stdout.splitlines()))
    assert (done.returncode, len(verdicts)) == (0, 4)
    for verdict in verdicts:
        assert (verdict["status"], verdict["winners"]) == ("finished", results[0]["winners"])
        assert "findings" not in verdict
        assert [(each["seat"], each["why"]) for each in verdict["removed"]] == [(seat_of(victim), "silent")]
