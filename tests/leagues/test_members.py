import pytest

from p2parena import InputError
from p2parena.leagues.members import members_by_key

A, B, C = "1a2b-3c4d-5e6f-7a8b", "0000-1111-2222-3333", "dead-beef-cafe-0e12"
EN_DASH = "\u2013"
CLUB = {A: "Zoë", B: "Zoë", C: "Abba"}
LISTS = [
    f"Zoë  {A}\nZoë  {B}\nAbba  {C}\n",
    f"Zoë: {A}, {B}\r\n\r\nAbba {C} (new laptop)",
    f"Zoe\u0308 - {A.upper()} (desk) and {B.replace('-', '')}\nAbba\u00a0{C.replace('-', EN_DASH)}\n",
    f"# Members\n1. Zoë ({A})\n2. ZOË ({B.replace('-', ' ')})  # was Zed\n- **Abba** `{C}`\n",
    f"# Cy {'9' * 16}\nZoë {A} {B} lovelace1815@example.org\nAbba {C}, joined 2030-01-31\n",
    f"{A} {B} Zoë\n{C.replace('-', ':')}\tAbba\n",
    f'"Zoë","{A}","{B}"\n"Abba","{C}",""\n,,\n',
    f'Our club;;\n;;\nNo.;Fingerprints;Name;Phone\n1;"{A}\n{B}";Zoë;555-123-4567\n;;\n2;{C};Abba\n',
    f"sep=,\nMember,Name,Key 1,Key 2,Joined\n1,Zoë,{A},{B},2030-01-31\n2,Abba,{C},,2030-02-01\n",
    f"name\tfingerprint\nZoë\t{A}\nname\tfingerprint\nZoë\t{B}\n Abba \t {C} \n",
    f"| Player | Key |\n|---|---|\n| Zoë | {A} / {B} |\n| Abba | {C} |\n",
    f"Name, Fingerprint\nZoë, {A}, {B}\nAbba, {C}\n",
    f"Name  Fingerprint\nZoë {A} {B}\n\u200fAbba {C}\n",
]


@pytest.fixture
def read(tmp_path):
    def names(text, encoding="utf-8", notes=None):
        (tmp_path / "members").write_bytes(text.encode(encoding))
        members = members_by_key(tmp_path / "members", ([] if notes is None else notes).append)
        return {key: member.name for key, member in members.items()}

    return names


@pytest.mark.parametrize("text", LISTS, ids=range(len(LISTS)))
def test_each_way_to_write_the_list_reads_alike(read, text):
    assert read(text) == CLUB


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_so_does_each_encoding(read, encoding):
    assert read(f"Name;Fingerprint\r\nZoë;{A}\r\nZoë;{B}\r\nAbba;{C}\r\n", encoding) == CLUB


def test_first_and_last_names_are_joined(read):
    text = f"First name,Last name,Fingerprint\nAda,Byron,{A}\nAda,King,{B}\n"
    assert read(text) == {A: "Ada Byron", B: "Ada King"}


def test_a_line_that_might_be_a_member_is_not_passed_over_in_silence(read):
    notes = []
    assert read(f"Cy\nAda {A}\n", notes=notes) == {A: "Ada"}
    assert notes == ["Line 1 of the members, 'Cy', was read as a heading."]


def test_nor_are_two_lines_of_one_name_joined_in_silence(read):
    notes = []
    assert read(f"Bo {A}\nCy {C}\nbo {B}\n", notes=notes) == {A: "Bo", B: "Bo", C: "Cy"}
    assert notes == ["Bo is among the members twice, at line 1 and line 3, and counts as one."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists no member"),
        (f"Ada {A}\nBo\n", "line 2 has a fingerprint missing"),
        (f"Ada {A[:-1]}\nBo {B}\n", "line 1 has a fingerprint missing or mistyped"),
        (f"Ada {A}f\n", "line 1 has a fingerprint missing or mistyped"),
        (f"Ada {A}, {B.replace('0', 'O')}\n", "line 1 has a fingerprint missing or mistyped"),
        (f"Ada {B.replace('0', 'O')}, {A}\n", "line 1 has a fingerprint missing or mistyped"),
        (f"Abba {A.replace('-', ' ')}\n", "line 1 has a fingerprint missing or mistyped"),
        (f"Name,Key\nAda,1.11122E+15\nBo,{B}\n", "line 2 has a fingerprint missing or mistyped"),
        (f"Ada {A}, Bo {B}\n", "line 1 has words between its fingerprints"),
        (f"Ada {A}\n  {B}\n", "line 2 has no name"),
        (f"Ada {A}\nBo {A}\n", f"line 2 gives {A} to Bo, and it is Ada's already"),
        (f"Ada {A}\n~~Bo {B}~~\n", "line 2 is struck out"),
        (f"Name,Key,Notes\nAda,{A},lost {B}\n", f"line 2 has {B} in a column that is not headed"),
        (f'{{"name": "Ada", "fingerprint": "{A}"}}', "JSON and XML are not read"),
        (f"{'x' * 101} {A}", "over 100 characters"),
        (f'Name,Key\n"Ada,{A}\n' + "x" * 200_000, "field larger than"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_for_sure_is_refused_with_its_line(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
