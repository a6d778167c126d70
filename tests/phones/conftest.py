import pytest

from tests.phones.handsets import Handset, Owner, address_of, ask, latest

IN_A_ROOM = ("--ui", "json", "--room", "--pace", 0)


@pytest.fixture
def laptop(start):
    return lambda *arguments, home="ada": Owner(start(*arguments, *IN_A_ROOM, home=home))


@pytest.fixture
def ada(laptop, tmp_path):
    """Hosts a short Oracle Rumble, with her QR code on show."""
    (tmp_path / "short.toml").write_text("[start]\nlife = 3\nshield = 0\n")
    return laptop("host", "--name", "Ada", "--phones", "--ruleset", tmp_path / "short.toml")


@pytest.fixture
def pick_up():
    """Opens a phone's own address."""
    held = []

    def open_socket(address):
        held.append(Handset(address))
        return held[-1]

    yield open_socket
    for each in held:
        each.put_down()


@pytest.fixture
def scan(pick_up):
    """A phone that has asked an owner for a place and, unless it `waits`, has been given it."""

    def come(owner, name, *, waits=False, **fields):
        phone = pick_up(address_of(owner.url, ask(owner.url, name, **fields)))
        if not waits:
            owner.answer(name)
            latest(phone, "room", lambda room: room["room"] == "table")
        return phone

    return come
