"""The default bot. It sheds dangerous cards, ducks tricks and leads low. It never tries for the moon."""

from collections.abc import Sequence
from random import Random
from typing import cast

from p2parena.engine import Bot, Prompt, Setup
from p2parena.engine import playing_cards as cards
from p2parena.games.hearts.tricks import LEFT_OUT_BY_THREE, QUEEN, points, winning
from p2parena.games.hearts.types import View

QUEEN_CATCHERS = ("Ks", "As")


def default_bot(setup: Setup, rng: Random) -> Bot:
    return _choose


def _choose(prompt: Prompt) -> int:
    if len(prompt.options) == 1 or prompt.seat is None:
        return 0
    view = cast(View, prompt.view)
    faces = {card["handle"]: card["face"] for card in view["players"][prompt.seat]["hand"] if card["face"]}
    thinker = _Thinker(view, list(faces.values()))
    moves = [option.move for option in prompt.options]
    if prompt.topic == "pass":
        worst = sorted(faces, key=lambda card: thinker.danger(faces[card]))[-3:]
        return moves.index({"do": "pass", "cards": sorted(worst)})
    legal = [faces[move["card"]] for move in moves]
    return legal.index(thinker.follow(legal) if view["trick"] else min(legal, key=thinker.lead_risk))


class _Thinker:
    """Weighs the cards of one hand against those that the others still hold."""

    def __init__(self, view: View, hand: list[str]) -> None:
        self.view = view
        self.hand = hand
        played = [each["face"] for trick in (*view["tricks"], view["trick"]) for each in trick]
        in_hands = sum(len(player["hand"]) for player in view["players"])
        gone = {*hand, *played}
        self.players = 4 if in_hands + len(played) == len(cards.DECK) else 3
        if self.players == 3:
            gone.add(LEFT_OUT_BY_THREE)
        self.out = [face for face in cards.DECK if face not in gone]

    def danger(self, face: str) -> int:
        """How good it would be to get rid of this card."""
        suit, queen_is_live = cards.suit(face), QUEEN in self.out or QUEEN in self.hand
        if face == QUEEN:
            return 100
        if suit == "s" and queen_is_live:
            # Low spades keep a player from having to play the queen, or to catch it.
            return 80 + cards.rank(face) if face in QUEEN_CATCHERS else 0
        return 20 + 3 * cards.rank(face) + 5 * points(face) - 2 * len(_of_suit(self.hand, suit))

    def lead_risk(self, face: str) -> int:
        rivals = _of_suit(self.out, cards.suit(face))
        lower = sum(cards.rank(each) < cards.rank(face) for each in rivals)
        risk = 100 * lower // len(rivals) if rivals else 150
        if face == QUEEN or (face in QUEEN_CATCHERS and QUEEN in self.out):
            return risk + 200
        if cards.suit(face) == "s" and QUEEN in self.hand:
            return risk + 40
        if cards.suit(face) == "s" and QUEEN in self.out and not any(map(self.hand.count, QUEEN_CATCHERS)):
            # Leading spades drives out the queen, and this hand cannot catch it.
            return risk - 60
        return risk + 3 * len(_of_suit(self.hand, cards.suit(face)))

    def follow(self, legal: Sequence[str]) -> str:
        trick = self.view["trick"]
        best = winning(trick)["face"]
        if cards.suit(legal[0]) != cards.suit(best):
            return max(legal, key=self.danger)
        under = [face for face in legal if cards.rank(face) < cards.rank(best)]
        if QUEEN in under:
            return QUEEN
        harmless = [face for face in legal if face != QUEEN] or legal
        is_last = len(trick) == self.players - 1
        is_clean = not any(points(each["face"]) for each in trick)
        if is_clean and (is_last or not self.view["tricks"]):
            return max(harmless, key=cards.rank)
        if under:
            return max(under, key=cards.rank)
        return (max if is_last else min)(harmless, key=cards.rank)


def _of_suit(faces: Sequence[str], suit: str) -> list[str]:
    return [face for face in faces if cards.suit(face) == suit]
