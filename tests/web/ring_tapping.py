"""Ring Arena played on a touch screen, by a mage who casts nothing and walks up to the nearest enemy."""

import re

RING_QUESTION = ".decision, .mages"
"""Matches while a question is open."""
RING_ROLL = ".roll .dice"
"""Matches once dice have been rolled by or against this player or a neighbour."""

_MOST_STEPS = 10
_WHERE = """(arena) => ({
    columns: arena.dataset.columns.split(" ").map(Number),
    enemies: [...arena.querySelectorAll(".player[data-at]:not(.mine, .immune)")].map((row) => row.dataset.at),
})"""


def _distance(columns, one, other):
    along = abs(columns.index(int(one[1:])) - columns.index(int(other[1:])))
    return min(along, len(columns) - along) + abs(ord(one[0]) - ord(other[0]))


def _rank(words, columns, enemies):
    """Lowest for an attack, then for the step that leads nearest to an enemy."""
    if "your own" in words:
        return 300
    if words.startswith("Attack"):
        return 0
    if step := re.match(r"Move to ([ABC]\d+)", words):
        return 1 + min((_distance(columns, step[1], zone) for zone in enemies), default=0)
    return 100 if words.startswith(("Plan nothing more", "Pass", "Stop there", "Do nothing")) else 200


def tap_ring(page):
    """Answer the open question. Two neighbours who play like this come to blows in the second round."""
    page.locator(RING_QUESTION).wait_for()
    if page.locator(".mages").count():
        page.locator(".mages .choose").first.tap()
        return
    where = page.locator(".arena").evaluate(_WHERE)
    for _ in range(_MOST_STEPS):
        options = page.locator(".decision .option")
        ranks = [_rank(words, **where) for words in options.all_text_contents()]
        best = options.nth(ranks.index(min(ranks)))
        narrows = "more" in best.get_attribute("class").split()
        best.tap()
        if not narrows:
            return
    raise AssertionError("the menu never came to a move")
