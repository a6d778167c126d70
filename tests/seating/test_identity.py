import json

import pytest

import p2parena
from p2parena import Notice
from p2parena.sansio import Applicant, new_key
from tests.seating.room import finish, names


def test_whoami_gives_the_key_that_a_home_plays_under(cli, tmp_path):
    printed = json.loads(cli("whoami", "--json").stdout)
    assert cli("whoami").stdout == f"{printed['name']}  {printed['fingerprint']}\n"
    with p2parena.BlockingSeat(p2parena.play("oracle", players=2, name="Ada")) as seat:
        start = next(event for event in seat if isinstance(event, p2parena.Start))
    assert start.players[0].fingerprint == printed["fingerprint"]
    assert p2parena.whoami().name == "Ada"
    assert cli("whoami", "--name", "Zoë").stdout == cli("whoami").stdout == f"Zoë  {printed['fingerprint']}\n"
    key = (tmp_path / "home" / "key").read_bytes()
    assert Applicant("oracle", "Ada", key=key).fingerprint == printed["fingerprint"]


def test_an_applicant_has_a_lasting_key_only_if_given_one():
    key = new_key()
    assert len({Applicant("oracle", "Ada", key=each).fingerprint for each in (key, key, None, None)}) == 3
    for wrong in (b"", bytes(32), key.decode()):
        with pytest.raises(p2parena.InputError, match="new_key"):
            Applicant("oracle", "Ada", key=wrong)


async def test_the_lobby_says_once_when_a_known_name_has_another_key(evening):
    friends = await evening.table("Bo", "Cy")
    await finish(*friends)
    for friend in friends:
        await friend.leave()

    ada = await evening.host()
    cy = await evening.join("Cy")
    await evening.join("BO", home=evening.home("someone else"))
    old, new = (p2parena.whoami(evening.home(name)).fingerprint for name in ("Bo", "someone else"))
    for friend in (ada, cy):
        assert f"{new}, not {old}" in (await friend.notice("other-key")).text
    await evening.join("Di")
    await ada.roster(lambda roster: "Di" in names(roster))
    assert [each.code for each in ada.seen(Notice)].count("other-key") == 1
