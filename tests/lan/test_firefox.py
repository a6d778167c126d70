"""A whole game in Firefox, on the plain HTTP page that a phone gets."""

from pathlib import Path

import p2parena
from tests.lan.marionette import firefox_on
from tests.phones.handsets import Owner, latest, until

LOOKING = (Path(__file__).parents[1] / "web/looking.js").read_text(encoding="utf-8")
FAULTS = f"""{LOOKING}
const window = {{ width: innerWidth, height: innerHeight }};
return [...pageFaults(window), ...sightFaults([...document.querySelectorAll(arguments[0])], window)];"""


def move(firefox):
    assert firefox.run(FAULTS, ".prompt, .held, .seat") == []
    [question] = firefox.all(".prompt")
    if firefox.all(".hints:not(.blocks) button"):
        firefox.click(".hints button")
        if firefox.all(".aim.wanted"):
            firefox.click(".aim")
        firefox.click(".commits .primary")
    else:
        firefox.click(".commits button:last-of-type")
    until(lambda: question not in firefox.all(".prompt"))


def test_firefox_asks_for_a_seat_and_plays_a_whole_rumble(lan, start, tmp_path):
    # More life than one turn can take, so that neither bot kills the other before Fay is asked.
    (tmp_path / "short.toml").write_text("[start]\nlife = 13\nshield = 0\n")
    laptop, other = lan.hosts(2)
    table = ("--players", 3, "--bots", 1, "--bot", "default", "--ruleset", tmp_path / "short.toml")
    ada = Owner(start("host", *table, "--phones", "--ui", "json", "--pace", 0, **laptop.options))
    with firefox_on(other, tmp_path / "profile") as firefox:
        firefox.do("SetWindowRect", width=500, height=930)
        firefox.do("Navigate", url=ada.url)
        assert firefox.run("return isSecureContext") is False
        firefox.do("ElementSendKeys", id=until(lambda: firefox.all("input"))[0], text="Fay")
        firefox.click("button.primary")
        ada.answer("Fay")
        firefox.click(".ready-bar .primary")
        moves = 0
        while until(lambda: firefox.all(".prompt, .ending")) and not firefox.all(".ending"):
            move(firefox)
            moves += 1
        assert moves > 0
        assert firefox.run(FAULTS, ".ending h2, .rumble-outcome p") == []
    verdict = p2parena.verify(Path(latest(ada, "result")["transcript"]).read_bytes())
    assert verdict.status == "finished"
    assert [player.run_by is not None for player in verdict.players if player.name == "Fay"] == [True]
