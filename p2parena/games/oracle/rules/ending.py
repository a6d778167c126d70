"""Rules 17 to 21: losing life, leaving the game, and winning."""

from collections.abc import Collection
from typing import Literal

from p2parena.engine import Result
from p2parena.games.oracle.rules.cards import ELEMENTS
from p2parena.games.oracle.rules.state import Player, State
from p2parena.games.oracle.types import Cause, Details, Fate


class GameOver(Exception):
    """Unwinds the turn, because the game ends at once (rule 19)."""

    def __init__(self, result: Result) -> None:
        self.result = result


def hurt(state: State, victim: Player, amount: int, cause: Cause, killer: Player | None = None) -> None:
    """Deal damage. Only the player whose turn it is can be a `killer`, and no shield stops a burn."""
    absorbed = 0 if cause == "burn" else min(victim.shield, amount)
    victim.shield -= absorbed
    victim.life = max(victim.life - (amount - absorbed), 0)
    state.emit(
        {
            "kind": "damage",
            "seat": victim.seat,
            "cause": cause,
            "amount": amount - absorbed,
            "absorbed": absorbed,
            "life": victim.life,
            "shield": victim.shield,
        }
    )
    if victim.life == 0:
        knock_out(state, victim, "killed" if killer else "died", killer)


def knock_out(state: State, player: Player, how: Fate, killer: Player | None = None) -> None:
    """Raises `GameOver` if that decides the game."""
    player.forfeited = player.seat in state.table.left
    _take_out(state, player, how, killer)
    _end_if_decided(state, state.table.left)


def remove_leavers(state: State) -> None:
    """Call this only while no attack is waiting to land. Raises `GameOver` if it decides the game."""
    left = state.table.left
    if left and any(player.seat in left for player in state.living):
        _end_if_decided(state, left)


def settle(state: State, left: Collection[int]) -> Result | None:
    """End the game now if these departures decide it, whatever the open question's answer."""
    if state.attack and state.attack.defender.seat in left:
        return None
    winners = _winners(state, left)
    if winners is None:
        return None
    turn = state.turn
    if turn and turn.deciding and not turn.acquired:
        # An attack on a leaver may be on its way, and leaving cannot deny a KILL.
        targets = [player for player in state.living if turn.opponent in (None, player)]
        if any(target.seat in left for target in targets) and _winners(state, left, turn.player) != winners:
            return None
    _take_out_leavers(state, left)
    return _finish(state, winners)


def winner_without(state: State, player: Player) -> int | None:
    """Who wins at once if this player leaves now, or None if that does not settle it. It changes nothing."""
    if player.out is not None or state.turn is None:
        return None
    left = {*state.table.left, player.seat}
    attack, turn = state.attack, state.turn
    winners = _winners(state, left)
    if attack and attack.defender is player:
        if attack.damage >= player.life + player.shield:
            winners = _winners(state, left, attack.attacker)
    elif turn.deciding and turn.player is not player and _winners(state, left, turn.player) != winners:
        # An attack that is being chosen may yet change who leads.
        return None
    return winners[0] if winners else None


def _end_if_decided(state: State, left: Collection[int]) -> None:
    _take_out_leavers(state, left)
    winners = _winners(state, left)
    if winners is not None:
        raise GameOver(_finish(state, winners))


def _take_out_leavers(state: State, left: Collection[int]) -> None:
    for player in state.living:
        if player.seat in left:
            player.forfeited = True
            _take_out(state, player, "left")


def _take_out(state: State, player: Player, how: Fate, killer: Player | None = None) -> None:
    oinks = player.oinks
    player.oinks = dict.fromkeys(ELEMENTS, 0)
    player.out = how
    player.shield = player.burn = 0
    state.living = [other for other in state.living if other is not player]
    state.fallen.append(player)
    state.table.eliminate(player.seat)
    if killer:
        killer.kills += 1
        for element in ELEMENTS:
            killer.oinks[element] += oinks[element]
    state.emit(
        {
            "kind": "out",
            "seat": player.seat,
            "how": how,
            "killer": killer.seat if killer else None,
            "oinks": oinks,
        }
    )


def _winners(state: State, left: Collection[int], scorer: Player | None = None) -> tuple[int, ...] | None:
    """Who wins once `left` are gone and `scorer` has one more KILL, or None if play goes on."""
    living = [player for player in state.living if player.seat not in left]
    # In the order of how long they stayed in the game, which breaks a tie.
    contenders = [player for player in state.fallen if not player.forfeited] + living
    if not contenders:
        return ()
    kills = {player: player.kills for player in contenders}
    if scorer in kills:
        kills[scorer] += 1
    lead = max(kills.values())
    leaders = [player for player in contenders if kills[player] == lead]
    chasers = [player for player in living if leaders != [player]]
    kills_to_come = len(living) - 1
    if any(kills[player] + kills_to_come > lead for player in chasers):
        return None
    return (leaders[-1].seat,)


def _finish(state: State, winners: tuple[int, ...]) -> Result:
    state.turn = state.attack = None
    kills = [player.kills for player in state.players]
    state.emit({"kind": "end", "winners": list(winners), "kills": kills, "why": _why_won(state, winners)})
    details: Details = {"kills": list(kills)}
    return Result(winners, dict(details))


def _why_won(state: State, winners: tuple[int, ...]) -> Literal["kills", "outlasted", "forfeit"]:
    rivals = [player for player in state.players if not player.forfeited and player.seat not in winners]
    if not rivals:
        return "forfeit"
    tied = any(rival.kills == state.players[winner].kills for winner in winners for rival in rivals)
    return "outlasted" if tied else "kills"
