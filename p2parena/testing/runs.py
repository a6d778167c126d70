"""Runs one schedule of the fault simulator, and says how it went."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random
from unittest.mock import patch

from p2parena.dealer import group, proof
from p2parena.log import messages
from p2parena.log.charter import Mode
from p2parena.peer.envelopes import open_envelope
from p2parena.testing.friendly.guarantees import FriendlyGuarantees
from p2parena.testing.friendly.schedule import FriendlySchedule, draw_friendly_schedule
from p2parena.testing.friendly.world import FriendlyWorld
from p2parena.testing.guarantees import Guarantees
from p2parena.testing.schedule import Schedule, draw_schedule, with_shared_cards
from p2parena.testing.sharing_guarantees import check_shared_cards
from p2parena.testing.world import World
from p2parena.wire.codec import digest, unpack
from p2parena.wire.keys import is_signed
from p2parena.wire.versions import PROTOCOL_VERSIONS


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one simulated game went. No guarantee was broken, or there would be no outcome."""

    seed: int
    seats: int
    cheats: int
    finished: bool
    """False if no majority remained, or none that would play on."""
    removed: tuple[str, ...]
    """Why each seat left. An eliminated seat that resigned has `eliminated`."""
    longest_wait: float
    """The most graces that an honest, connected majority waited for one step, beyond any turn limit."""
    bound: int
    """The most that it may."""
    last_drop: float
    """How many graces into the game an honest seat last saw a seat dropped, or 0."""
    trace: bytes
    """A digest of every honest seat's last transcript: the same seed gives the same one."""
    left_at: tuple[tuple[str, str], ...] = ()
    """At a game with a shared deck, why each seat left, and what the dealer was asking for just then."""


def run_schedule(
    seed: int, schedule: Schedule | None = None, *, mode: Mode = "strict", shared_deck: bool = False
) -> Outcome:
    """Play one game of 3 to 7 seats under the faults that this seed draws, or else those of `schedule`.

    The strict seeds take the protocol's versions in turn. With `shared_deck`, the game mixes, deals and
    flips. Raises `Violation`.
    """
    rng = Random(seed)
    if mode == "friendly":
        drawn: Schedule = draw_friendly_schedule(rng)
    else:
        drawn = replace(draw_schedule(rng), protocol=PROTOCOL_VERSIONS[seed % len(PROTOCOL_VERSIONS)])
    schedule = schedule or (with_shared_cards(drawn, rng) if shared_deck else drawn)
    if isinstance(schedule, FriendlySchedule):
        world: World = FriendlyWorld(schedule, rng, FriendlyGuarantees(schedule))
    else:
        world = World(schedule, rng, Guarantees(schedule))
    # Every seat checks the same bytes, and these checks are pure, so each is worked out once.
    with (
        patch.object(messages, "is_signed", cache(is_signed)),
        patch.object(messages, "unpack", cache(unpack)),
        patch("p2parena.peer.peer.open_envelope", cache(open_envelope)),
        patch.object(proof, "holds", cache(proof.holds)),
        patch.object(group, "times", cache(group.times)),
        patch.object(group, "add", cache(group.add)),
    ):
        world.run()
    return _outcome(seed, schedule, world)


def try_schedule(seed: int, mode: Mode, shared_deck: bool = False) -> Outcome | str:
    """The outcome, or a line that says what broke."""
    try:
        return run_schedule(seed, mode=mode, shared_deck=shared_deck)
    except Exception as error:
        return f"seed {seed}: {error!r}"


def _outcome(seed: int, schedule: Schedule, world: World) -> Outcome:
    peers, guarantees = list(world.honest.values()), world.guarantees
    chain = max((peer._vantage.seen[0] for peer in peers), key=lambda each: (each.closed, each.tip.number))
    is_friendly = chain.charter.mode == "friendly"
    return Outcome(
        seed=seed,
        seats=schedule.seats,
        cheats=len(schedule.cheats),
        finished=chain.closed,
        removed=tuple(
            "eliminated" if is_friendly and drop.eliminated and drop.why == "resigned" else drop.why
            for drop in chain.drops
        ),
        longest_wait=guarantees.longest_wait,
        bound=guarantees.bound,
        last_drop=guarantees.last_drop,
        trace=digest("trace", [peer.transcript() for peer in peers]),
        left_at=check_shared_cards(max((peer.transcript() for peer in peers), key=len))
        if schedule.shares_cards
        else (),
    )
