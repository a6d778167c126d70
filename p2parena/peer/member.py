"""A seat's part in the log: it signs entries, acks, calls and offers, and journals each before it is sent."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

from p2parena.dealer.dealer import Checked, Stage
from p2parena.dealer.hand import Hand
from p2parena.engine import Option
from p2parena.errors import ProtocolError
from p2parena.log.chain import Applied
from p2parena.log.messages import Ack, Call, Entry, Proposal, Resignation, S, Signed
from p2parena.log.steps import Certificate, Node, Ordinary, Regroup, read_record, regroup_from, write_record
from p2parena.peer.envelopes import envelope
from p2parena.peer.output import Output
from p2parena.peer.pool import Pool
from p2parena.peer.records import Ticket, read_later, record
from p2parena.peer.signer import Signer
from p2parena.wire.codec import flatten, unflatten

_SERIALS_PER_RUN = 2**32


class Member:
    def __init__(
        self,
        ticket: Ticket,
        random: Callable[[int], bytes],
        output: Output,
        broadcast: Callable[[bytes], None],
        on_applied: Callable[[Applied], None],
    ) -> None:
        self.seat = ticket.seat
        self.signer = Signer(ticket.charter, ticket.certificate)
        self.chain = self.signer.chain
        self.pool = Pool(self.chain)
        self.hand = Hand(self.chain.dealer, self.seat, ticket.seed, ticket.deck)
        self.illegal: dict[int, bytes] = {}
        """Entries for the open request that were refused."""
        self.offer: bytes | None = None
        """The offer behind the latest ack, until that is final."""
        self.resigned = False
        self._key = ticket.key
        self._random = random
        self._output = output
        self._broadcast = broadcast
        self._on_applied = on_applied
        self._checked: dict[int, tuple[Entry, Checked]] = {}
        self._serials = count()

    def sign(self, kind: type[S], *fields: Any) -> S:
        assert not self.resigned
        return self.chain.notary.sign(self._key, kind, self.seat, *fields)

    def serial(self) -> int:
        """Rises with each use, across restarts too."""
        return next(self._serials)

    def admit(self, message: Signed) -> bool:
        """Pool a message whose signature holds. Returns whether it is news."""
        news = self.pool.add(message)
        if news and isinstance(message, Ack):
            self.signer.count(message, self.pool)
        return news

    def entries_owed(self) -> list[int]:
        dealer = self.chain.dealer
        return [seat for seat in dealer.awaited if dealer.asked not in self.pool.entries[seat]]

    @property
    def must_answer(self) -> bool:
        dealer = self.chain.dealer
        answered = dealer.asked in self.pool.entries[self.seat]
        return not answered and not self.resigned and self.seat in dealer.awaited

    @property
    def has_proof_work(self) -> bool:
        if self.resigned or self.chain.dealer.stage is not Stage.SHUFFLE:
            return False
        return self.must_answer or bool(self._unchecked())

    def do_proof_work(self) -> None:
        """Make or check one proof."""
        if self.must_answer:
            self._enter(self.hand.automatic_body(self._random))
        else:
            self._check(self._unchecked()[0])

    def choose(self, option: Option) -> None:
        self._enter(self.hand.move_body(option), option.seals)

    def advance(self) -> bool:
        """Do the next quick thing that needs no person and no timer. Returns whether there was one."""
        if self.resigned:
            return False
        if self._finalise():
            return True
        stage = self.chain.dealer.stage
        if stage is not Stage.SHUFFLE:
            if self.must_answer and stage is not Stage.MOVE:
                self._enter(self.hand.automatic_body(self._random))
            for entry in self._unchecked():
                self._check(entry)
        return self._ack_next_step()

    def call(self, epoch: int, named: tuple[int, ...]) -> None:
        best = self.signer.best
        self._broadcast(envelope("certificate", *best))
        self._publish(self.sign(Call, epoch, self.serial(), best.head, named), "signed")

    def propose(self, regroup: Regroup) -> None:
        node = self.signer.proposed(regroup)
        if node is not None and self.seat in node.members:
            self._ack_offer(self.sign(Proposal, regroup.epoch, node.number, node.head), regroup, node)

    def consider(self, raw_proposal: bytes, regroup: Regroup) -> bool:
        """Ack another seat's offer if the rules allow it. Raises `ProtocolError` if it is unjustified."""
        proposal = self.chain.notary.read_as(Proposal, raw_proposal)
        seats = len(self.chain.charter.places)
        if proposal.epoch != regroup.epoch or proposal.seat != proposal.epoch % seats:
            raise ProtocolError("an offer is not from its epoch's proposer", "bad-regroup")
        self.pool.add(proposal)
        self._admit_grounds(regroup)
        if self.resigned or proposal.epoch <= self.signer.epoch:
            return False
        self.signer.learn(regroup.base)
        self._finalise()
        node = self.signer.proposed(regroup)
        if node is None or self.seat not in node.members:
            return False
        if (node.number, node.head) != (proposal.number, proposal.head):
            raise ProtocolError("an offer's grounds do not give the step that it proposes", "bad-regroup")
        self._ack_offer(proposal, regroup, node)
        return True

    def resign(self) -> None:
        # The others may lack the certificate of the head that the resignation names.
        self._broadcast(envelope("certificate", *self.signer.history.last))
        self._publish(self.sign(Resignation, self.chain.tip.head), "signed")
        self.resigned = True

    def restore(self, records: Iterable[bytes]) -> None:
        """Return to where a journal ends. What was signed is taken from it, and never built again."""
        runs = 1
        for number, (kind, *fields) in enumerate(map(read_later, records), start=1):
            try:
                if kind == "run":
                    runs += 1
                elif kind in ("final", "known"):
                    self.signer.take(Certificate(*fields))
                    self._apply(self.signer.finalise() or [])
                else:
                    self._restore_signed(self.chain.notary.read(fields[0]), *fields[1:])
            except (AssertionError, KeyError) as error:
                message = f"record {number} of the journal does not follow from those before it"
                raise ProtocolError(message, "bad-journal") from error
        self._output.records.append(record("run"))
        self._serials = count(runs * _SERIALS_PER_RUN)

    def _restore_signed(self, message: Signed, *fields: Any) -> None:
        if message.seat != self.seat:
            raise ProtocolError("the journal holds another seat's records", "bad-journal")
        match message, fields:
            case Entry(), [sealed]:
                self.hand.recall(unflatten(sealed))
            case Ack(), [raw_step]:
                step = read_record(raw_step)
                assert isinstance(step, Ordinary)
                self.signer.ack(self.chain.check_step(step, trusted=True), message.epoch)
                for seat, body, signed in step.entries:
                    content = (seat, self.chain.dealer.asked, body)
                    self.pool.add(self.chain.notary.join(Entry, content, signed, check=False))
            case Ack(), [raw_proposal, grounds]:
                self._admit_grounds(regroup_from(grounds))
                node = self.signer.proposed(regroup_from(grounds))
                assert node is not None
                self.signer.ack(node, message.epoch)
                self.offer = envelope("offer", raw_proposal, grounds)
            case Resignation(), []:
                self.resigned = True
        self.admit(message)

    def _admit_grounds(self, regroup: Regroup) -> None:
        """Passed on like any message, or an epoch could be open for one seat and unknown to the rest."""
        notary = self.chain.notary
        for raws in (*((call,) for call in regroup.calls), *regroup.evidence):
            match [notary.read(raw) for raw in raws if len(raws) > 1 or raw not in self.pool.held]:
                case [Call() | Entry() | Resignation() as message]:
                    self.admit(message)
                case [first, second]:
                    self.pool.add_contradiction(first, second)

    def _publish(self, message: Signed, kind: str, *fields: Any) -> None:
        self._output.records.append(record(kind, message.raw, *fields))
        self._broadcast(envelope("signed", message.raw))
        self.admit(message)

    def _enter(self, body: bytes, sealed: Sequence[Any] = ()) -> None:
        # Checked before it is signed, so that a fault in a game's rules cannot make this seat a cheat.
        checked = self.chain.dealer.check(self.seat, body, proofs=False)
        entry = self.sign(Entry, self.chain.dealer.asked, body)
        self._checked[self.seat] = entry, checked
        self._publish(entry, "entry", flatten(sealed))

    def _unchecked(self) -> list[Entry]:
        dealer, done = self.chain.dealer, self._checked
        held = (self.pool.entries[s].get(dealer.asked) for s in dealer.awaited if s not in done)
        return [entry for entry in held if entry is not None and entry.seat not in self.illegal]

    def _check(self, entry: Entry) -> None:
        try:
            self._checked[entry.seat] = entry, self.chain.dealer.check(entry.seat, entry.body)
        except ProtocolError:
            self.illegal[entry.seat] = entry.raw

    def _ack_next_step(self) -> bool:
        if self.chain.closed or not self.signer.settled:
            return False
        if any(seat not in self._checked for seat in self.chain.awaited):
            return False
        node = self.chain.next_step(self._checked)
        self._ack(node, self.signer.epoch, "step", write_record(node.step))
        return True

    def _ack_offer(self, proposal: Proposal, regroup: Regroup, node: Node) -> None:
        self.offer = envelope("offer", proposal.raw, regroup)
        if proposal.seat == self.seat:
            self._broadcast(self.offer)
        if regroup.base.position < self.signer.best.position:
            self._output.records.append(record("known", *self.signer.best))
        self._ack(node, proposal.epoch, "offer", proposal.raw, regroup)

    def _ack(self, node: Node, epoch: int, kind: str, *fields: Any) -> None:
        self.signer.ack(node, epoch)
        self._publish(self.sign(Ack, epoch, node.number, node.head), kind, *fields)

    def _finalise(self) -> bool:
        nodes = self.signer.finalise()
        if nodes is None:
            return False
        self._output.records.append(record("final", *self.signer.best))
        self._apply(nodes)
        return True

    def _apply(self, nodes: Iterable[Node]) -> None:
        self.offer = None
        for node in nodes:
            asked = self.chain.dealer.asked
            applied = self.chain.apply(node)
            if self.chain.dealer.asked != asked:
                self._checked, self.illegal = {}, {}
            self._on_applied(applied)
