"""Invite codes that can be said aloud."""

import re
import secrets
import unicodedata

import trio

from p2parena.errors import InputError

MAX_WRONG_CODES = 20
MAX_CODE_CHARACTERS = 100

_FIRST = """
amber ancient arctic autumn bold brave breezy bright brisk bronze busy calm candid careful cheerful chilly
clever cloudy copper cosmic crimson crisp curly daring dizzy dreamy dusty eager early electric emerald empty
famous fancy fearless festive floating fluffy foggy friendly frosty frozen funny gentle giant gifted glad
glassy golden graceful grand green happy hasty heavy hidden hollow honest humble hungry icy indigo ivory
jolly jumping kind lively lofty loyal lucky lunar magic marble mellow merry mighty misty modest mossy narrow
nimble noble noisy northern olive orange patient peaceful playful polite proud purple quick quiet rapid
restless rocky rosy royal rusty sandy scarlet secret shady shiny silent silver simple sleepy smoky snowy
solar speedy spicy steady stormy sturdy sunny swift tidy tiny velvet violet warm wild windy wooden yellow
""".split()  # noqa: SIM905
_SECOND = """
acorn anchor apple arrow badger bamboo banjo basket beacon beaver beetle bison blanket blossom bridge bucket
button cabin cactus camel candle canoe canyon castle cherry chimney clover cobra comet compass cricket
crystal dolphin donkey dragon drum eagle elbow engine falcon feather ferret fiddle forest fossil fountain
garden gecko glacier goblet guitar hammer harvest hedgehog helmet heron island jacket jaguar jungle kettle
kitten koala ladder lagoon lantern lemon leopard lizard lobster magnet mango meadow melon mirror monkey
mountain muffin ocean octopus orchard otter oyster panda parrot pebble pelican pencil penguin pepper piano
pigeon pillow planet pocket pumpkin puzzle rabbit raven ribbon river robin rocket saddle salmon sparrow
spider squirrel temple thunder tiger tomato tower trumpet tulip tunnel turtle valley violin volcano wagon
walnut walrus weasel willow window wizard zebra
""".split()  # noqa: SIM905

_CODE = re.compile(
    rf"(?<![0-9])[0-9]{{1,2}}\W*(?:{'|'.join(_FIRST)})\W*(?:{'|'.join(_SECOND)})(?![\w-])", re.I
)
_LEAD_IN = re.compile(r"\b(?:p2parena\s+join|invite\s+code)\b", re.IGNORECASE)
_ADDRESS_FLAG = re.compile(r"(?:--|[\u2013\u2014])address[\s=]+(\S+)")


def new_code() -> str:
    return f"{secrets.randbelow(99) + 1}-{secrets.choice(_FIRST)}-{secrets.choice(_SECOND)}"


def read_invitation(pasted: str, address: str | None) -> tuple[str, str | None]:
    """The code and the address in what a host was shown, or wrote around it. A given `address` wins."""
    if address is None and (flag := _ADDRESS_FLAG.search(pasted)):
        address = flag[1]
    text = _ADDRESS_FLAG.sub("", pasted)
    codes = {password(code): code for code in _CODE.findall(text)}
    if len(codes) > 1:
        raise InputError("That holds more than one invite code. Give the newest alone.", "wrong-code")
    # Another program's codes may have other words.
    return next(iter(codes.values()), _LEAD_IN.split(text)[-1]), address


def password(code: str) -> bytes:
    """The same for any letter case, and for spaces, dashes or nothing between the words."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).casefold()))
    if not letters or len(code) > MAX_CODE_CHARACTERS:
        raise InputError("An invite code is a number and two words, such as 7-amber-falcon.", "wrong-code")
    return letters.encode()


def is_code(text: str) -> bool:
    try:
        password(text)
    except InputError:
        return False
    return True


def is_same_code(one: str, other: str) -> bool:
    return is_code(one) and is_code(other) and password(one) == password(other)


class Invite:
    """A code that dies after too many wrong tries, so that it cannot be guessed."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._wrong_tries = 0
        self.threads = trio.CapacityLimiter(1)
        """For strangers' key exchanges, which would otherwise crowd out the game's proofs and syncs."""

    def count_wrong_try(self) -> None:
        self._wrong_tries += 1

    @property
    def dead(self) -> bool:
        return self._wrong_tries >= MAX_WRONG_CODES
