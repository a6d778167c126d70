"""A round of no-limit betting."""

from p2parena.engine import Option, Play, Question
from p2parena.games.holdem.state import State
from p2parena.games.holdem.types import Action
from p2parena.games.holdem.words import question

POT_PERCENTAGES = (25, 33, 50, 66, 75, 100, 125, 150, 200, 300, 500)
BET_PERCENTAGES = (250, 300, 400, 500)


def put_in(state: State, seat: int, action: Action, chips: int = 0) -> None:
    """A seat with too few chips puts in all that it has."""
    hand, chips = state.hand, min(chips, state.stacks[seat])
    state.stacks[seat] -= chips
    hand.paid[seat] += chips
    hand.round.bets[seat] += chips
    state.table.emit(
        "act", seat=seat, action=action, bet=hand.round.bets[seat], all_in=not state.stacks[seat]
    )


def betting_round(state: State, after: int) -> Play[None]:
    """The first to act is at the left of the seat `after`."""
    hand = state.hand
    waiting = [seat for seat in state.after(after, hand.live) if _has_more_to_lose(state, seat)]
    if len(waiting) == 1 and not state.to_call(waiting[0]):
        return
    while waiting and len(hand.live) > 1:
        seat = waiting.pop(0)
        if seat in hand.live and (yield from _act(state, seat)):
            waiting = [each for each in state.after(seat, hand.live) if each != seat and state.stacks[each]]


def _has_more_to_lose(state: State, seat: int) -> bool:
    return state.stacks[seat] > 0 and _can_be_topped(state, seat, state.hand.round.bets[seat])


def _can_be_topped(state: State, seat: int, bet: int) -> bool:
    return any(state.reach(other) > bet for other in state.hand.live if other != seat)


def _act(state: State, seat: int) -> Play[bool]:
    """Returns whether the seat raised."""
    hand = state.hand
    asked = Question("bet", question(state, seat), lambda eyes: _options(state, seat))
    state.turn = seat
    answer = yield from state.table.ask(seat, asked)
    state.turn = None
    state.drop_leavers(state.table.left)
    # If all the others left meanwhile, the pot is won, and a fold must not throw it away.
    if answer is None or seat not in hand.live or len(hand.live) == 1:
        return False
    action = answer.move["do"]
    if action == "raise":
        _raise(state, seat, answer.move["to"])
    elif action == "fold":
        hand.live.remove(seat)
        put_in(state, seat, action)
    else:
        put_in(state, seat, action, state.to_call(seat))
    hand.round.acted.add(seat)
    return bool(action == "raise")


def _raise(state: State, seat: int, to: int) -> None:
    now = state.hand.round
    step = to - now.highest
    put_in(state, seat, "raise" if now.highest else "bet", to - now.bets[seat])
    if step >= now.largest_raise:
        now.largest_raise = step
        now.acted.clear()
    now.short_raises += step
    if now.short_raises >= now.largest_raise:
        now.short_raises = 0


def _options(state: State, seat: int) -> list[Option]:
    plain = ("fold", "call") if state.to_call(seat) else ("check",)
    raises = _raise_sizes(state, seat) if _may_raise(state, seat) else []
    return [*(Option({"do": do}) for do in plain), *(Option({"do": "raise", "to": to}) for to in raises)]


def _may_raise(state: State, seat: int) -> bool:
    now = state.hand.round
    is_open = state.to_call(seat) >= now.largest_raise and not (now.short_raises and seat in now.acted)
    return is_open and state.reach(seat) > now.highest and _can_be_topped(state, seat, now.highest)


def _raise_sizes(state: State, seat: int) -> list[int]:
    """The least, all in, and between them some shares of the pot and multiples of the bet."""
    hand, highest, most = state.hand, state.hand.round.highest, state.reach(seat)
    least = min(highest + max(hand.round.largest_raise, hand.big_blind), most)
    pot = hand.pot + state.to_call(seat)
    sizes = [highest + pot * percentage // 100 for percentage in POT_PERCENTAGES]
    sizes += [highest * percentage // 100 for percentage in BET_PERCENTAGES]
    rounded = [size - size % hand.small_blind for size in sizes]
    return sorted({least, most, *(size for size in (*rounded, highest + pot) if least < size < most)})
