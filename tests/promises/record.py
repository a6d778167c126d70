"""Records fixtures for a new version of a format or a game: `python -m tests.promises.record NAME`."""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from shutil import copytree, ignore_patterns

import trio

import p2parena
from p2parena.log.messages import Entry
from p2parena.peer.envelopes import envelope
from tests.table import GRACE, Table

RECORDED = Path(__file__).parent / "recorded"
CHANGES = {"oracle": {}, "ring": {"start": {"life_change": -20}}}
CLASSICS = {"hearts": {"target": 1}, "holdem": {"stack": 60}}
RULESETS = {
    "oracle": "format = 1\n[start]\nlife = 30\n[tournament]\nenabled = true\n",
    "ring": "[start]\nlife_change = -5\n",
}


def troubled_game(game_id):
    """Of five seats one goes silent, one signs an illegal entry, and one resigns."""
    game = p2parena.find_game(game_id)
    table = Table(seats=5, game=game, bot="default", ruleset=game.check_ruleset(CHANGES[game_id]))
    table.run(until=lambda: table.step() >= 20)
    del table.peers[4]
    table.run(3 * GRACE, until=lambda: table.step() >= 40)
    cheat, dealer = table.peers.pop(3)._member, table.peers[0]._chain.dealer
    for body in (b"", b"\x90"):
        table.peers[0].receive(3, envelope("signed", cheat.sign(Entry, dealer.asked, body).raw), table.now)
    table.run(3 * GRACE, until=lambda: table.step() >= 60)
    table.peers[2].resign()
    return table.run(3 * GRACE).peers[0].transcript()


def classic_game(game_id):
    """At a friendly table of four, a keeper of the shared deck resigns in mid-hand."""
    game = p2parena.find_game(game_id)
    ruleset = game.check_ruleset(CLASSICS[game_id])
    table = Table(4, game, bot="default", ruleset=ruleset, mode="friendly", date=1_800_000_000)
    table.run(until=lambda: table.step() >= 10)
    table.peers[3].resign()
    return table.run(3 * GRACE).peers[0].transcript()


async def half_played(sitting):
    async with sitting as seat:
        if seat.in_room:
            seat.start()
        async for event in seat:
            if isinstance(event, p2parena.Start):
                seat.chat("Good luck")
            elif isinstance(event, p2parena.Ask):
                if event.id > 15:
                    return {"id": event.id, "view": event.view}
                seat.choose(event.id, 0)
    raise RuntimeError("the game was over too soon")


def saved_home(folder, sit):
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        question = trio.run(half_played, sit(name="Ada", home=home, bind="127.0.0.1"))
        (folder / "question.json").write_text(json.dumps(question) + "\n")
        copytree(home, folder / "home", ignore=ignore_patterns("transcripts", "lock", "gate"))


def league_files(folder):
    """A list of members, and the standings that it gives. Ratings are left out, as they are openskill's."""
    files = sorted(folder.glob("*.p2pa"))
    keys = {each.fingerprint: each.name for file in files for each in p2parena.verify(file).players}
    rows = "".join(f"{name},{key}\n" for key, name in keys.items())
    (folder / "members.csv").write_text(f"Name,Fingerprint\n{rows}")
    league = p2parena.league(files, members=folder / "members.csv", house_rules=True)
    standings = sorted([row.game, row.name, row.fingerprint, row.games, row.wins] for row in league.standings)
    (folder / "standings.json").write_text(json.dumps(standings) + "\n")


def typed_files(game_id, folder):
    """A ruleset with a few changes, and a deck list, as a user would keep them."""
    game, ruleset = p2parena.find_game(game_id), folder / f"{game_id}-ruleset.toml"
    ruleset.write_text(RULESETS[game_id])
    values, deck = p2parena.load_ruleset(game, ruleset), folder / f"{game_id}-deck.txt"
    deck.write_text(game.deck_template(values))
    meaning = {"ruleset": values, "deck": p2parena.load_deck(game, deck, values)}
    (folder / f"{game_id}-files.json").write_text(json.dumps(meaning) + "\n")


def main(name):
    folder = RECORDED / name
    folder.mkdir()
    for game_id in CHANGES:
        typed_files(game_id, folder)
    for game_id in (*CHANGES, *CLASSICS):
        transcript = troubled_game(game_id) if game_id in CHANGES else classic_game(game_id)
        (folder / f"{game_id}.p2pa").write_bytes(transcript)
        (folder / f"{game_id}.json").write_text(json.dumps(p2parena.verify(transcript).to_json()) + "\n")
        (folder / f"{game_id}-export.json").write_text(json.dumps(p2parena.export(transcript)) + "\n")
    league_files(folder)
    saved_home(folder, partial(p2parena.play, "oracle", players=2))
    room = {"room": True, "bots": 2, "opponents": "random", "ruleset": CLASSICS["hearts"]}
    saved_home(folder / "room", partial(p2parena.host, "hearts", **room))


if __name__ == "__main__":
    main(sys.argv[1])
