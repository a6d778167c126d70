"""Deck lists and rulesets, from a file's bytes to the first moves of a game that uses them.

The input's first byte picks the game, and whether the rest is a deck list or a ruleset.
"""

import re
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from p2parena import InputError, find_game, load_deck, load_ruleset
from p2parena.engine.local import LocalGame
from p2parena.log.charter import checked_ruleset
from p2parena.wire import limits, shapes
from p2parena.wire.codec import flatten, pack, unflatten, unpack

KINDS = (("oracle", "tournament"), ("ring", "standard"), ("oracle", None), ("ring", None))
_DECISIONS = 30
_PIECES = (
    *("0", "1", "2", "12", "99", "100", "-1", "1.5", "9" * 5000, "true", "false", '""', "[]", "{}", "[0, 0]"),
    *(
        '"',
        ",",
        ";",
        "\t",
        "\r",
        ":",
        "#",
        "*",
        "x",
        "\u0301",
        "\u00b2",
        "\u0663",
        "\ufeff",
        "\u2028",
        "\x1b",
    ),
    *("Name", "Count", "Mage", "1979-05-27", "inf", "[" * 2000, "a." * 200),
)
_TOKEN = re.compile(r'"[^"\n]*"|[\w-]+|.', re.DOTALL)


@cache
def input_file():
    folder = tempfile.TemporaryDirectory()
    return folder, Path(folder.name, "input.txt")


@cache
def _ruleset(game, name):
    return load_ruleset(game, name)


def samples():
    found = []
    for index, (name, ruleset) in enumerate(KINDS):
        game = find_game(name)
        if ruleset is None:
            # A file needs only the keys that it changes, so each table is a sample.
            sections = re.split(r"\n(?=\[)", re.sub(r"(?m)^#.*\n| +#.*", "", game.rulesets["standard"]))
            # Of Ring Arena's many cards, those that bring in a new key will do.
            keys, texts = set(), []
            for section in sections[1:]:
                if not keys >= (own := set(re.findall(r"([a-z_]+) =", section))):
                    keys |= own
                    texts.append(section.encode())
        else:
            lines = re.sub(r" *#.*", "", game.deck_template(_ruleset(name, ruleset))).split("\n")
            typed = "\n".join(line for line in lines if line and (name == "ring" or "*" in line))
            sheet = "Count;Name\r\n" + re.sub(r"(?m)^(\d+) ", r"\1;", typed)
            texts = [f"My deck\n\n{typed}".encode(), typed.encode("utf-16"), sheet.encode("cp1252")]
        found += [bytes([index]) + text for text in texts]
    return found


def target(data):
    """Returns whether the file was accepted."""
    name, built_in = KINDS[int.from_bytes(data[:1], "big") % len(KINDS)]
    game, (_, path) = find_game(name), input_file()
    path.write_bytes(data[1:])
    try:
        ruleset = _ruleset(name, built_in) if built_in else load_ruleset(game, path)
        deck = load_deck(game, path, ruleset) if built_in else None
    except InputError as error:
        str(error).encode()
        return False
    if built_in:
        assert game.check_deck(deck, ruleset) == deck
        assert len(pack(flatten(deck))) <= limits.MAX_DECK_BYTES
    else:
        assert checked_ruleset(game, unflatten(unpack(pack(flatten(ruleset)), shapes.data, "it"))) == ruleset
        game.rulebook(ruleset)
    game.describe_deck(deck, ruleset)
    _play(LocalGame(game, 2, len(data), ruleset=ruleset, decks=[deck, deck]), Random(len(data)))
    return True


def _play(local, rng):
    while local.result is None and local.decisions < _DECISIONS:
        prompts = local.prompts()
        assert all(prompt.view and prompt.labels for prompt in prompts.values())
        local.answer({seat: rng.choice(prompt.options) for seat, prompt in prompts.items()})
    for event in local.events:
        local.rules.narrate(event, local.eyes(0))


def mutate(data, rng):
    """Change one word or one line, with a part from elsewhere in the file or an edge case."""
    text = data[1:].decode(errors="replace")
    parts = _TOKEN.findall(text) if rng.random() < 0.7 else text.splitlines(keepends=True)
    if not parts:
        return None
    numbers = [at for at, part in enumerate(parts) if part.isdigit()]
    if numbers and rng.random() < 0.4:
        parts[rng.choice(numbers)] = str(rng.choice((0, 1, 2, 3, 4, 6, 9, 12, 20, 30, 40, 99)))
    else:
        at = rng.randrange(len(parts))
        parts[at : at + rng.randrange(2)] = rng.choice([[rng.choice(_PIECES)], [rng.choice(parts)], []])
    return data[:1] + "".join(parts).encode()
