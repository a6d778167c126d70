"""A game of Hearts from the first deal to the result."""

from functools import partial
from itertools import combinations

from p2parena.engine import Eyes, Handle, Menu, Option, Play, Question, Result
from p2parena.engine import playing_cards as cards
from p2parena.games.hearts.state import Hand, State
from p2parena.games.hearts.tricks import (
    ALL_POINTS,
    LEFT_OUT_BY_THREE,
    OPENING_CARD,
    Turn,
    points,
    winning,
)
from p2parena.games.hearts.types import Direction, Foul
from p2parena.games.hearts.words import foul_text, pass_question, play_question

FEWEST_PLAYERS = 3
PASSED_CARDS = 3
OPENING_ORDER = "open"
ROTATIONS: dict[int, tuple[Direction, ...]] = {
    3: ("left", "right", "hold"),
    4: ("left", "right", "across", "hold"),
}
PLACES_AWAY = {"left": 1, "right": -1, "across": 2}


def play(state: State) -> Play[Result]:
    target, number = state.table.ruleset["target"], 1
    while len(state.present) >= FEWEST_PLAYERS and all(state.scores[seat] < target for seat in state.present):
        if (yield from _play_hand(state, number)):
            _score(state)
            number += 1
        else:
            state.table.emit("throw-in")
    return finish(state, state.table.left)


def finish(state: State, left: frozenset[int]) -> Result:
    state.phase, state.turn, state.left_at_end = "over", None, left
    rivals = [seat for seat in state.present if seat not in state.fouled]
    lowest = min((state.scores[seat] for seat in rivals), default=0)
    winners = [seat for seat in rivals if state.scores[seat] == lowest]
    state.table.emit("end", winners=winners)
    return Result(tuple(winners), {"scores": list(state.scores)})


def _play_hand(state: State, number: int) -> Play[bool]:
    """False if the hand is thrown in, because a player left before its first trick."""
    seats = state.present
    for step in (partial(_deal, number=number), _pass_cards):
        yield from step(state)
        if state.present != seats:
            return False
    leader = yield from _find_leader(state)
    if leader is None:
        return bool(state.hand.fouled)
    while state.hand.held[leader]:
        leader = yield from _play_trick(state, leader)
    return True


def _deal(state: State, number: int) -> Play[None]:
    table, seats = state.table, state.present
    rotation = ROTATIONS[len(seats)]
    direction = rotation[(number - 1) % len(rotation)] if table.ruleset["passing"] else "hold"
    state.hand = hand = Hand(number, direction, taken=dict.fromkeys(seats, 0))
    state.phase, state.turn = "deal", None
    faces = [face for face in cards.DECK if len(seats) == 4 or face != LEFT_OUT_BY_THREE]
    deck = yield from table.mix(table.new_cards(faces))
    if state.present == seats:
        held = {seat: deck[place :: len(seats)] for place, seat in enumerate(seats)}
        yield from table.deal(held)
        hand.held = held
        table.emit("deal", hand_number=number, seats=seats, direction=direction)


def _pass_cards(state: State) -> Play[None]:
    """Moves name handles alone, and nobody is dealt a card until all have chosen, so the pass is blind."""
    table, hand, seats = state.table, state.hand, state.present
    if hand.direction == "hold":
        return
    away = PLACES_AWAY[hand.direction]
    receiver = {seat: seats[(place + away) % len(seats)] for place, seat in enumerate(seats)}
    state.phase = "pass"
    answers = yield from table.ask_all(
        {
            seat: Question("pass", pass_question(table.names[receiver[seat]]), partial(_passes, state, seat))
            for seat in seats
        }
    )
    if state.present != seats:
        return
    state.phase = "deal"
    passed: dict[int, list[Handle]] = {seat: answers[seat].move["cards"] for seat in seats}
    yield from table.deal({receiver[seat]: passed[seat] for seat in seats})
    for seat in seats:
        hand.held[seat] = [card for card in hand.held[seat] if card not in passed[seat]]
        hand.held[receiver[seat]] += passed[seat]
        table.emit("pass", seat=seat, to=receiver[seat], cards=list(passed[seat]))


def _passes(state: State, seat: int, eyes: Eyes) -> Menu:
    # A judge sees no card, and lists the same passes in another order.
    hand = list(state.seen(seat, eyes).values()) or state.hand.held[seat]
    menu = Menu()
    menu.add(lambda three: Option({"do": "pass", "cards": sorted(three)}), combinations(hand, PASSED_CARDS))
    return menu


def _find_leader(state: State) -> Play[int | None]:
    """Have the two of clubs led. Nobody else knows who holds it, so all are asked."""
    table, hand, seats = state.table, state.hand, state.present
    state.phase = "open"
    text = f"The {cards.name(OPENING_CARD)} leads."
    answers = yield from table.ask_all(
        {seat: Question("open", text, partial(_openings, state, seat), OPENING_ORDER) for seat in seats}
    )
    if state.present != seats:
        return None
    for seat, answer in answers.items():
        if answer.move["do"] == "play":
            _lay(state, seat, answer.move["card"])
            return seat
    # Somebody has kept it back, and the hand cannot begin.
    yield from table.flip(card for seat in seats for card in hand.held[seat])
    for seat in seats:
        for card in hand.held[seat]:
            if table.face(card) == OPENING_CARD and not table.was_redealt(card):
                _call_foul(state, seat, "no-opening", 1, OPENING_CARD)
    return None


def _openings(state: State, seat: int, eyes: Eyes) -> list[Option]:
    card = state.seen(seat, eyes).get(OPENING_CARD)
    return [Option({"do": "wait"}) if card is None else _play_option(card)]


def _play_trick(state: State, leader: int) -> Play[int]:
    """Returns the seat that takes it."""
    hand, seats = state.hand, list(state.hand.held)
    state.phase = "play"
    while len(hand.trick) < len(seats):
        state.turn = seat = seats[(seats.index(leader) + len(hand.trick)) % len(seats)]
        _lay(state, seat, (yield from _choose(state, seat)))
    taker, taken = winning(hand.trick)["seat"], sum(points(each["face"]) for each in hand.trick)
    hand.taken[taker] += taken
    hand.tricks.append(hand.trick)
    hand.trick = []
    state.table.emit("trick", seat=taker, points=taken)
    return taker


def _choose(state: State, seat: int) -> Play[Handle]:
    table, turn = state.table, _turn(state.hand)

    def options(eyes: Eyes) -> list[Option]:
        # A judge sees only the card that is played, which alone is always legal. The audit does the rest.
        seen = state.seen(seat, eyes)
        return [_play_option(seen[face]) for face in turn.legal(list(seen))]

    yield from _turn_up_leavers(state)
    if seat not in table.left:
        answer = yield from table.ask(seat, Question("play", play_question(turn), options))
        if answer is not None:
            chosen: Handle = answer.move["card"]
            return chosen
        yield from _turn_up_leavers(state)
    held = {table.face(card): card for card in state.hand.held[seat]}
    return held[min(turn.legal(list(held)), key=cards.DECK.index)]


def _turn_up_leavers(state: State) -> Play[None]:
    table, held = state.table, state.hand.held
    # Another player can leave during the flip.
    while seats := [seat for seat in held if seat in table.left and not all(map(table.face, held[seat]))]:
        yield from table.flip(card for seat in seats for card in held[seat])
        for seat in seats:
            table.emit("turn-up", seat=seat, faces=sorted(map(table.face, held[seat]), key=cards.DECK.index))


def _play_option(card: Handle) -> Option:
    return Option({"do": "play", "card": card}, shows=(card,))


def _turn(hand: Hand) -> Turn:
    return Turn(len(hand.tricks) + 1, cards.suit(hand.trick[0]["face"]) if hand.trick else None, hand.broken)


def _lay(state: State, seat: int, card: Handle) -> None:
    hand, face, turn = state.hand, state.table.face(card), _turn(state.hand)
    hand.held[seat].remove(card)
    hand.trick.append({"seat": seat, "face": face})
    hand.broken = hand.broken or points(face) > 0
    state.table.emit("play", seat=seat, face=face, breaks=hand.broken and not turn.broken)
    earlier = hand.unproved.setdefault(seat, [])
    # A redealt card may have been in another leaver's hand when the earlier plays were made.
    if not state.table.was_redealt(card):
        for then, played in list(earlier):
            if foul := then.foul(played, face):
                earlier.remove((then, played))
                _call_foul(state, seat, foul, then.trick, face)
    earlier.append((turn, face))


def _call_foul(state: State, seat: int, foul: Foul, trick: int, face: str) -> None:
    state.hand.fouled.add(seat)
    state.fouled.add(seat)
    state.table.emit("foul", seat=seat, foul=foul, trick=trick, face=face)
    text = f"In hand {state.hand.number}, {state.table.names[seat]} {foul_text(foul, trick, face)}."
    state.table.report(seat, text, proved=True)


def _score(state: State) -> None:
    hand, moon = state.hand, None
    scored = hand.taken
    if hand.fouled:
        scored = dict.fromkeys(hand.fouled, ALL_POINTS)
    elif ALL_POINTS in hand.taken.values():
        moon = max(hand.taken, key=hand.taken.__getitem__)
        scored = {seat: ALL_POINTS for seat in hand.taken if seat != moon}
    added = [scored.get(seat, 0) for seat in state.table.seats]
    state.scores = [score + more for score, more in zip(state.scores, added, strict=True)]
    state.table.emit("score", points=added, scores=list(state.scores), moon=moon)
    state.table.score(-score for score in state.scores)
