"""Who wins which chips."""

from collections.abc import Mapping

from p2parena.games.holdem.ranking import Strength


def share_out(paid: Mapping[int, int], hands: Mapping[int, Strength]) -> list[dict[int, int]]:
    """What each winner gets of the main pot, and then of each side pot.

    `paid` has every seat's chips, and `hands` the seats that still contend, from the left of the button.
    """
    pots: dict[tuple[int, ...], int] = {}
    levels, below = sorted({paid[seat] for seat in hands}), 0
    for level in levels:
        contenders = [seat for seat in hands if paid[seat] >= level]
        best = max(hands[seat] for seat in contenders)
        winners = tuple(seat for seat in contenders if hands[seat] == best)
        # A leaver may have paid more than anyone who stayed. That goes to the last pot.
        ceiling = max(paid.values()) if level == levels[-1] else level
        chips = sum(min(each, ceiling) - below for each in paid.values() if each > below)
        pots[winners] = pots.get(winners, 0) + chips
        below = level
    return [_split(chips, winners) for winners, chips in pots.items() if chips]


def _split(chips: int, winners: tuple[int, ...]) -> dict[int, int]:
    share, odd = divmod(chips, len(winners))
    return {seat: share + (odd if seat == winners[0] else 0) for seat in winners}
