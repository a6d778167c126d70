import pytest

from p2parena.engine import bounded_ruleset
from p2parena.engine.schema import MAX_PROBLEMS, Flag, Keys, ListOf, OneOf, Problems, Text, Whole
from p2parena.errors import InputError

SHAPE = Keys(
    {
        "size": Whole(1, 9),
        "inner": Keys({"on": Flag(), "name": Text(5)}),
        "some": Keys({"a": Whole(0, 1), "b": Whole(0, 1)}, sparse=True),
        "tags": ListOf(OneOf(("red", "blue"), "a colour"), 2),
    }
)
DEFAULT = {"size": 3, "inner": {"on": True, "name": "x"}, "some": {"a": 1}, "tags": ["red"]}


def check(value, **options):
    problems = Problems("file", "bad-file")
    checked = SHAPE.check(value, problems, **options)
    problems.raise_any()
    return checked


def test_tables_merge_over_the_default_and_sparse_ones_replace_it():
    checked = check({"some": {"b": 0}, "inner": {"on": False}}, default=DEFAULT)
    assert checked == {"size": 3, "inner": {"on": False, "name": "x"}, "some": {"b": 0}, "tags": ["red"]}
    assert list(checked) == list(DEFAULT)
    assert checked["tags"] is not DEFAULT["tags"]


def test_without_a_default_every_key_is_needed():
    with pytest.raises(InputError, match="size: is missing"):
        check({})


@pytest.mark.parametrize(
    ("value", "fault"),
    [
        ([], "must be a table of keys, not a list"),
        ({"size": True}, "size: must be a whole number from 1 to 9, not true"),
        ({"size": 2.0}, "not a decimal number"),
        ({"size": 10**5000}, "not a huge number"),
        ({"size": None}, "not nothing"),
        ({"inner": {"on": 1}}, "inner.on: must be true or false, not 1"),
        ({"inner": {"name": " "}}, "plain text of 1 to 5"),
        ({"inner": {"name": "a\u202e"}}, 'not "a?"'),
        ({"inner": {"name": "y" * 9999}}, f'not "{"y" * 40}..."'),
        ({"tags": ["red", "bleu"]}, 'tags item 2: must be a colour, not "bleu" (nearest: "blue")'),
        ({"tags": ["red"] * 3}, "at most 2 items"),
        ({"SIZE": 1}, 'unknown key "SIZE" (nearest: "size")'),
        ({b"size": 1}, "unknown key a value of type bytes"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_place(value, fault):
    with pytest.raises(InputError) as caught:
        check(value, default=DEFAULT)
    assert fault in str(caught.value)
    assert caught.value.code == "bad-file"


def test_a_flood_of_faults_is_counted_and_not_listed():
    with pytest.raises(InputError, match=f"and {10_000 - MAX_PROBLEMS} more$"):
        check(dict.fromkeys(map(str, range(10_000))), default=DEFAULT)


BOUNDED = bounded_ruleset(
    'mode = "short"\n[hand]\nsize = 3\nopen = false',
    {"mode": ("short", "long"), "hand": {"size": range(1, 7), "open": bool}},
)


def test_a_bounded_ruleset_is_filled_in_from_the_standard_one():
    whole = BOUNDED({"hand": {"size": 6}})
    assert whole == BOUNDED(whole) == {"mode": "short", "hand": {"size": 6, "open": False}}


def test_a_bounded_ruleset_lists_every_fault():
    with pytest.raises(InputError) as caught:
        BOUNDED({"mode": "lang", "hand": {"size": 7, "open": 1, "opn": True}})
    assert (caught.value.code, str(caught.value).split("\n  ")[1:]) == (
        "bad-ruleset",
        [
            'mode: must be "short" or "long", not "lang" (nearest: "long")',
            'hand: unknown key "opn" (nearest: "open")',
            "hand.size: must be a whole number from 1 to 6, not 7",
            "hand.open: must be true or false, not 1",
        ],
    )


@pytest.mark.parametrize("bound", [int, (1, 6), (), range(0), range(0, 9, 2)], ids=repr)
def test_what_is_no_bound_is_the_authors_error(bound):
    with pytest.raises(TypeError, match="a bound is"):
        bounded_ruleset("size = 1", {"size": bound})
