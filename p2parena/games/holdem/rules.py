"""A freeze-out from the first deal to the last chip."""

from p2parena.engine import Handle, Play, Result
from p2parena.engine import playing_cards as cards
from p2parena.games.holdem.betting import betting_round, put_in
from p2parena.games.holdem.pots import share_out
from p2parena.games.holdem.ranking import describe, strength
from p2parena.games.holdem.state import Hand, Round, State
from p2parena.games.holdem.types import Street

BOARD_CARDS: dict[Street, slice] = {"flop": slice(0, 3), "turn": slice(3, 4), "river": slice(4, 5)}


def play(state: State) -> Play[Result]:
    table = state.table
    deck = table.new_cards(cards.DECK)
    (button,) = yield from table.roll([len(table.seats)])
    while len(state.playing) > 1:
        # Mixing back every card, hidden or not, leaves no old hand that could still be opened.
        deck = yield from table.mix(deck)
        state.drop_leavers(table.left)
        button = state.after(button, state.playing)[0]
        yield from _play_hand(state, button, deck)
        _end_hand(state)
    return finish(state, table.left)


def finish(state: State, left: frozenset[int]) -> Result:
    """At most one player remains. If a hand is still open, its pot is theirs."""
    state.drop_leavers(left)
    winner = state.playing[0] if state.playing else None
    if winner is not None:
        state.stacks[winner] += state.hand.pot
    state.hand.paid, state.hand.round, state.turn = {}, Round(), None
    state.table.emit("end", winner=winner)
    return Result(tuple(state.playing), {"hands": state.hand.number})


def small_blind(state: State, number: int) -> int:
    """It stops rising once it would put any player all in."""
    ruleset = state.table.ruleset
    blind: int = ruleset["small_blind"] << (number - 1) // ruleset["hands_per_level"]
    return min(blind, int(ruleset["stack"]) * len(state.table.seats))


def _play_hand(state: State, button: int, deck: list[Handle]) -> Play[None]:
    table, seats, number = state.table, state.after(button, state.playing), state.hand.number + 1
    state.button = button
    state.hand = hand = Hand(number, small_blind(state, number), list(seats), dict.fromkeys(seats, 0))
    hand.round = Round(dict.fromkeys(seats, 0))
    table.emit(
        "hand", hand_number=number, button=button, small_blind=hand.small_blind, big_blind=hand.big_blind
    )
    small, big = seats[:2] if len(seats) > 2 else (button, seats[0])
    put_in(state, small, "small-blind", hand.small_blind)
    put_in(state, big, "big-blind", hand.big_blind)

    holes = {seat: deck[2 * place : 2 * place + 2] for place, seat in enumerate(seats)}
    yield from table.deal(holes)
    hand.holes = holes
    state.drop_leavers(table.left)
    for seat in hand.live:
        table.emit("deal", seat=seat, cards=list(holes[seat]))
    yield from _bet(state, after=big)

    undealt = deck[2 * len(seats) :]
    for street, places in BOARD_CARDS.items():
        if sum(state.stacks[seat] > 0 for seat in hand.live) <= 1:
            yield from _show_hands(state)
        if len(hand.live) <= 1:
            return
        hand.board += yield from table.flip(undealt[places])
        hand.street = street
        state.drop_leavers(table.left)
        table.emit("board", street=street, board=list(hand.board))
        yield from _bet(state, after=button)
    yield from _show_hands(state)


def _bet(state: State, after: int) -> Play[None]:
    hand = state.hand
    yield from betting_round(state, after)
    second, highest = sorted(hand.round.bets.values())[-2:]
    for seat in hand.live:
        if hand.round.bets[seat] == highest > second:
            _give_back(state, seat, highest - second)
    hand.round = Round(dict.fromkeys(hand.paid, 0))


def _give_back(state: State, seat: int, chips: int) -> None:
    state.stacks[seat] += chips
    state.hand.paid[seat] -= chips
    state.table.emit("return", seat=seat, chips=chips)


def _show_hands(state: State) -> Play[None]:
    """Each player shows their own, where a flip would also turn up those of one who left meanwhile."""
    table, hand = state.table, state.hand
    if len(hand.live) > 1 and table.face(hand.holes[hand.live[0]][0]) is None:
        yield from table.show({seat: hand.holes[seat] for seat in hand.live})
        state.drop_leavers(table.left)
        for seat in hand.live:
            table.emit("show", seat=seat, faces=_shown(state, seat))


def _shown(state: State, seat: int) -> list[str]:
    return [state.table.face(card) for card in state.hand.holes[seat]]


def _end_hand(state: State) -> None:
    table, hand = state.table, state.hand
    state.last_showdown = None
    if len(hand.live) > 1:
        _showdown(state)
    elif hand.live:
        state.stacks[hand.live[0]] += hand.pot
        table.emit("win", seat=hand.live[0], chips=hand.pot, side_pot=False, hand=None)
    else:
        # All who had not folded have left.
        for seat in state.playing:
            if hand.paid[seat]:
                _give_back(state, seat, hand.paid[seat])
    hand.paid = {}
    table.emit("stacks", stacks=list(state.stacks))
    table.score(state.stacks)
    for seat in [seat for seat in state.playing if not state.stacks[seat]]:
        state.playing.remove(seat)
        table.eliminate(seat)
        table.emit("out", seat=seat, left=False)


def _showdown(state: State) -> None:
    hand = state.hand
    hands = {seat: strength(_shown(state, seat) + hand.board) for seat in hand.live}
    for number, pot in enumerate(share_out(hand.paid, hands)):
        for seat, chips in pot.items():
            state.stacks[seat] += chips
            state.table.emit("win", seat=seat, chips=chips, side_pot=number > 0, hand=describe(hands[seat]))
    state.last_showdown = {
        "board": list(hand.board),
        "hands": [
            {"seat": seat, "faces": _shown(state, seat), "hand": describe(hands[seat])} for seat in hands
        ],
    }
