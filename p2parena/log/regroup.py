"""Who a regroup drops, and whether its calls and evidence justify that."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from p2parena.dealer.stages import Stage
from p2parena.errors import ProtocolError
from p2parena.log.chain import Chain
from p2parena.log.charter import Charter
from p2parena.log.messages import Call, Entry, Resignation, contradict, slot
from p2parena.log.steps import Drop, Node, Regroup, check_certificate
from p2parena.wire.codec import digest
from p2parena.wire.shapes import ascending

ChainAt = Callable[[Node], Chain]
"""Gives a chain whose tip is that step. Only an illegal entry needs it."""


def is_majority(count: int, voters: Collection[int]) -> bool:
    return 2 * count > len(voters)


def proposer(charter: Charter, epoch: int) -> int:
    """The seats take the epochs in turn."""
    return epoch % len(charter.places)


def convict(chain: Chain, base: Node, evidence: Sequence[bytes], chain_at: ChainAt) -> Drop:
    """The seat that signed its own removal from `base`. Raises `ProtocolError` if this proves nothing."""
    match [chain.messages.read(raw) for raw in evidence]:
        case [Resignation(seat, head)]:
            if head in chain.numbers or any(node.head == head for node in base.unapplied()):
                return Drop(seat, "resigned")
        case [Entry(seat, asked, body)]:
            dealer = chain_at(base).dealer
            if asked == dealer.asked and seat in dealer.awaited:
                try:
                    dealer.check(seat, body)
                except ProtocolError as error:
                    return Drop(seat, "cheated", f"signed an entry that was refused: {error}")
                if dealer.stage is Stage.MOVE and not dealer.match.knows_the_rules:
                    return Drop(seat, "cheated", "signed a move that the others called illegal")
        case [first, second] if contradict(first, second):
            kind, *_ = slot(first) or ()
            return Drop(first.seat, "cheated", f"signed two different versions of one {kind}")
    raise ProtocolError("its evidence proves nothing", "bad-evidence")


def named_by_majority(calls: Iterable[Call], base: Node, voters: Collection[int]) -> list[int]:
    """More than half of the voters must name a seat, not just of the calls that a proposer picked."""
    names = Counter(seat for call in calls if call.head == base.head for seat in call.named)
    return [seat for seat in base.members if is_majority(names[seat], voters)]


def check_regroup(chain: Chain, base: Node, regroup: Regroup, chain_at: ChainAt) -> Node:
    """The step to ack in the regroup's epoch: a new one, or `base` itself if nobody can be dropped."""
    calls = [chain.messages.read_as(Call, raw) for raw in regroup.calls]
    check_certificate(chain.messages, regroup.base, base)
    if regroup.epoch <= regroup.base.epoch:
        raise ProtocolError("its epoch is not after that of its base", "bad-regroup")

    if not all(regroup.evidence):
        raise ProtocolError("its evidence proves nothing", "bad-evidence")
    proved_seats = tuple(chain.messages.read(evidence[0]).seat for evidence in regroup.evidence)
    if not ascending(proved_seats) or not set(proved_seats) <= set(base.members):
        raise ProtocolError("its evidence is out of order, or against a seat that has left", "bad-regroup")
    voters = tuple(seat for seat in base.voters if seat not in proved_seats)

    callers = tuple(call.seat for call in calls)
    if not ascending(callers) or any(c.seat not in voters or c.epoch < regroup.epoch for c in calls):
        raise ProtocolError("it holds a call that does not count", "bad-regroup")
    if not is_majority(len(calls), voters):
        raise ProtocolError("too few seats called for its epoch", "bad-regroup")

    # Last, because it can mean checking proofs.
    proved = [convict(chain, base, evidence, chain_at) for evidence in regroup.evidence]
    silent = [seat for seat in named_by_majority(calls, base, voters) if seat not in proved_seats]
    # If dropping the silent too would leave no majority, the convicted go alone.
    for dropped in (silent, []):
        members = tuple(seat for seat in base.members if seat not in proved_seats and seat not in dropped)
        if members != base.members and is_majority(len(members), voters):
            drops = tuple(sorted([*proved, *(Drop(seat, "silent") for seat in dropped)]))
            head = digest("regroup", base.head, *regroup)
            return Node(base.number + 1, head, members, voters, regroup, base, drops=drops)
    return base


def check_regroup_step(chain: Chain, regroup: Regroup) -> Node:
    """A regroup that is recorded as the step after the chain's tip."""
    if chain.closed:
        raise ProtocolError("it comes after the closing step", "bad-step")
    node = check_regroup(chain, chain.tip, regroup, lambda _: chain)
    if node is chain.tip:
        raise ProtocolError("it is a regroup that drops nobody, or leaves no majority", "bad-regroup")
    return node
