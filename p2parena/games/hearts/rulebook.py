"""The built-in rulesets, and the rules in words."""

from p2parena.engine import Record, bounded_ruleset

STANDARD = """\
target = 100    # The game ends after a hand that leaves a player with this many points. 1 to 500.
passing = true  # Whether cards are passed before a hand.
"""
BUILT_IN = {"standard": STANDARD, "short": "target = 30\n"}

check_ruleset = bounded_ruleset(STANDARD, {"target": range(1, 501), "passing": bool})

PASSING = """\
Everyone chooses three cards at the same time, and only then sees the three that they are given. Cards go
to the left (the next seat) in the first hand, to the right in the second and across in the third. In the
fourth nobody passes, and then the cycle starts again. Three players skip the pass across. In a menu, pick
your three cards in the order in which your hand shows them."""


def rulebook(ruleset: Record) -> str:
    target = ruleset["target"]
    return f"""\
# Hearts

Take as few points as you can. Each heart is worth 1 point, and the Q♠ is worth 13. The game ends after a
hand that leaves a player with {target} or more. The lowest score wins, and equal scores share the win.

## The deal

Four players get 13 cards each. Three players leave out the 2♦, and get 17 each. Aces are high.

## Passing

{PASSING if ruleset["passing"] else "No cards are passed at this table."}

## Tricks

- Whoever holds the 2♣ leads it. The others play one card each, in seat order.
- Follow the suit that was led if you can. If you cannot, play any card.
- The highest card of the led suit takes the trick, and its player leads the next.
- On the first trick, you may throw a heart or the Q♠ only if you hold nothing else.
- You may not lead a heart until hearts are *broken*, unless you hold only hearts. Playing any heart, or
  the Q♠, breaks them.

## Shooting the moon

If you take all 26 points of a hand, you score nothing, and each other player scores 26.

## Fouls

You are offered only legal cards. An altered program could play another, and nobody would see it at once.
So every card is checked, as it comes out, against its player's earlier cards. If nobody leads the 2♣, all
hands are turned up. A player who fouled scores 26 for that hand, the others score nothing, and that
player cannot win the game.

## When a player leaves

- A player who leaves cannot win.
- Before the 2♣ is led, the hand is thrown in.
- After that, their cards are turned up, and the hand is played out. At each turn they play their lowest
  legal card. Among equal ranks, clubs come first, then diamonds, hearts and spades.
- If two leave together, the cards that no remaining player has seen are dealt again between their two
  hands. Nobody is blamed for a foul over such a card.
- Three players play on, with their scores. With two, the game ends after the hand, and with one it ends
  at once.
"""
