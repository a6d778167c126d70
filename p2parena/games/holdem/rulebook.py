"""The built-in rulesets, and the rules in words."""

from p2parena.engine import Record, bounded_ruleset

STANDARD = """\
stack = 1000          # Each player's chips at the start. 10 to 1000000.
small_blind = 10      # At the start. The big blind is twice this. 1 to 10000.
hands_per_level = 10  # The blinds double after this many hands. 1 to 100.
"""
BUILT_IN = {"standard": STANDARD, "short": "stack = 300\nhands_per_level = 3\n"}

check_ruleset = bounded_ruleset(
    STANDARD,
    {"stack": range(10, 1_000_001), "small_blind": range(1, 10_001), "hands_per_level": range(1, 101)},
)


def rulebook(ruleset: Record) -> str:
    small, level = ruleset["small_blind"], ruleset["hands_per_level"]
    often = "every hand" if level == 1 else f"every {level} hands"
    stack, blinds = ruleset["stack"], f"{small}/{2 * small}"
    return f"""\
# Texas hold'em

Everyone starts with {stack} play chips. A player who loses them all is out, and the last one left wins.

## A hand

1. The button moves to the next player. The two players after it post the small and the big blind. With
   two players, the button posts the small one. The blinds start at {blinds}, and double after {often}.
2. Each player is dealt two hidden cards. A round of betting starts after the big blind.
3. Three shared cards are turned up (the *flop*), then one (the *turn*), then one more (the *river*).
   After each, a round of betting starts after the button.
4. If all but one fold, that player takes the pot unseen. Otherwise all who remain show their cards, and
   the best five of a player's seven win. Hands are shown early if no more betting is possible. Folded
   hands are never shown.

## Betting

- With nothing to call, check or bet. Otherwise fold, call or raise. If you cannot match a bet, you may
  call with all that you have. If the big blind is all in for less, the others need only match the highest
  bet.
- A bet or raise must add at least the big blind, and at least the largest raise of the round. You may
  always make it smaller by going all in. The menu offers the least, all in, and a range of sizes between
  them.
- An all-in that adds less than the round's largest bet or raise is *short*. It does not let a player who
  has already acted raise again. Short all-ins in a row count as a full raise once they add up to one, and
  the count then starts again.
- You cannot raise if no opponent has the chips to call more. The part of a bet that nobody matched is
  given back.

## Pots

From each opponent you can win only as much as you put in. The rest goes to side pots, among those who
paid for them. Equal hands split a pot. Pots with the same winners are split as one, and the odd chips go
to the first winner after the button.

## Hands, from the best down

| Hand | Example |
|---|---|
| Straight flush | 9♣ 8♣ 7♣ 6♣ 5♣ |
| Four of a kind | Q♣ Q♦ Q♥ Q♠ 3♦ |
| Full house | 8♣ 8♦ 8♠ K♥ K♠ |
| Flush | A♦ J♦ 9♦ 4♦ 2♦ |
| Straight | 5♠ 4♦ 3♣ 2♥ A♠ (an ace is high or low) |
| Three of a kind | 7♣ 7♥ 7♠ K♦ 2♣ |
| Two pair | J♥ J♠ 4♣ 4♦ A♣ |
| Pair | 10♦ 10♠ A♥ 8♣ 3♠ |
| High card | K♠ J♦ 8♥ 5♣ 3♦ |

Between hands of one kind, the higher ranks win, and then the higher spare cards. Suits never break a tie.

## When a player leaves

A player who leaves folds at once. Their bets stay in the pot, and the rest of their chips leave the game.
That holds even if they are all in. When someone leaves, the cards that nobody else has seen are dealt
again, so a player who could stay in the hand would leave on seeing a bad card, to get another.

If all who had not folded leave, the others take back what they put in.
"""
