"""A seat's part in the log: it signs entries, acks, calls and offers, and journals each before it is sent."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

from p2parena.dealer.dealer import Checked
from p2parena.dealer.hand import Hand
from p2parena.dealer.stages import PROOF_STAGES, Stage
from p2parena.engine import Option
from p2parena.errors import ProtocolError
from p2parena.log.messages import Ack, Beat, Call, ChatLine, Entry, Proposal, Resignation, S, Signed, Word
from p2parena.log.regroup import proposer
from p2parena.log.steps import Node, Ordinary, Regroup, read_record, write_record
from p2parena.peer.envelopes import CertificateEnvelope, Offer, SignedEnvelope
from p2parena.peer.narration.narrator import Narrator
from p2parena.peer.outbox import Outbox
from p2parena.peer.records import (
    ChatRecord,
    EntryRecord,
    FinalRecord,
    JournalRecord,
    KnownRecord,
    LeftRecord,
    OfferAckRecord,
    OwnSignature,
    RunRecord,
    SignedRecord,
    StepAckRecord,
    Ticket,
)
from p2parena.peer.voting.pool import Pool
from p2parena.peer.voting.progress import Progress

_SERIALS_PER_RUN = 2**32


class Member:
    """One seat as a member of the log. It alone holds the seat's key, and it keeps the signing rules.

    It answers the open request, checks the others' entries, acks each step, and applies the steps that
    become final. It has no clock: `Epochs` says when to call or propose. What it signs goes to the outbox,
    and what it applies to the narrator.
    """

    def __init__(
        self,
        ticket: Ticket,
        random: Callable[[int], bytes],
        progress: Progress,
        hand: Hand,
        outbox: Outbox,
        narrator: Narrator,
        journal: Iterable[JournalRecord],
    ) -> None:
        """It stands where `journal`, the records after the ticket, ends. Raises `ProtocolError`."""
        self.seat = ticket.seat
        self.progress = progress
        self.chain = progress.chain
        self.pool = Pool(self.chain, progress.is_certified)
        self.hand = hand
        self.illegal: dict[int, bytes] = {}
        """By seat, the entries for the open request that were refused. Each is evidence of cheating."""
        self.offer: Offer | None = None
        """The offer behind the latest ack, until that is final."""
        self.resigned = False
        self.dropped = False
        """Set from outside, once it is sure that the table has gone on without this seat."""
        self._key = ticket.key
        self._random = random
        self._outbox = outbox
        self._narrator = narrator
        self._checked: dict[int, tuple[Entry, Checked]] = {}
        self._known_to_have_left = {self.seat}
        earlier_runs = self._restore(journal)
        self._serials = count((earlier_runs + 1) * _SERIALS_PER_RUN)
        outbox.journal(RunRecord())

    @property
    def has_left(self) -> bool:
        return self.resigned or self.dropped

    def sign(self, kind: type[S], *fields: Any) -> S:
        assert not self.resigned or kind in (Beat, ChatLine, Word)
        return self.chain.messages.sign(self._key, kind, self.seat, *fields)

    def serial(self) -> int:
        """Rises with each use, across restarts too."""
        return next(self._serials)

    def admit(self, message: Signed) -> bool:
        """Pool a message whose signature holds. Returns whether it is news."""
        news = self.pool.add(message)
        if news and isinstance(message, Ack):
            self.progress.count(message, self.pool)
        return news

    def entries_owed(self) -> list[int]:
        """The seats whose entry for the open request has not come."""
        dealer = self.chain.dealer
        return [seat for seat in dealer.awaited if dealer.asked not in self.pool.entries[seat]]

    @property
    def must_answer(self) -> bool:
        dealer = self.chain.dealer
        answered = dealer.asked in self.pool.entries[self.seat]
        return not answered and not self.has_left and self.seat in dealer.awaited

    @property
    def has_proof_work(self) -> bool:
        if self.has_left or self.chain.dealer.stage not in PROOF_STAGES:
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
        if self.has_left:
            return False
        if self._finalise():
            return True
        stage = self.chain.dealer.stage
        if stage not in PROOF_STAGES:
            if self.must_answer and stage is not Stage.MOVE:
                self._enter(self.hand.automatic_body(self._random))
            for entry in self._unchecked():
                self._check(entry)
        return self._ack_next_step()

    def call(self, epoch: int, named: tuple[int, ...]) -> None:
        """Ask for an epoch, in which this seat would drop the seats that it names."""
        best = self.progress.best
        self._outbox.broadcast(CertificateEnvelope(*best))
        call = self.sign(Call, epoch, self.serial(), best.head, named)
        self._publish(call, SignedRecord(call.raw))

    def propose(self, grounds: Regroup) -> None:
        """Make this seat's own offer, unless that would drop it."""
        node = self.progress.proposed(grounds)
        if node is not None and self.seat in node.members:
            proposal = self.sign(Proposal, grounds.epoch, node.number, node.head)
            self._ack_offer(Offer(proposal.raw, grounds), node)

    def consider(self, offer: Offer) -> bool:
        """Ack another seat's offer if the rules allow it. Raises `ProtocolError` if it is unjustified."""
        proposal, grounds = self.chain.messages.read_as(Proposal, offer.proposal), offer.grounds
        if proposal.epoch != grounds.epoch or proposal.seat != proposer(self.chain.charter, proposal.epoch):
            raise ProtocolError("an offer is not from its epoch's proposer", "bad-regroup")
        self.pool.add(proposal)
        self._admit_grounds(grounds)
        if self.has_left or proposal.epoch <= self.progress.epoch:
            return False
        self.progress.learn(grounds.base)
        self._finalise()
        node = self.progress.proposed(grounds)
        if node is None or self.seat not in node.members:
            return False
        if (node.number, node.head) != (proposal.number, proposal.head):
            raise ProtocolError("an offer's grounds do not give the step that it proposes", "bad-regroup")
        self._ack_offer(offer, node)
        return True

    def resign(self) -> None:
        # The others may lack the certificate of the head that the resignation names.
        self._outbox.broadcast(CertificateEnvelope(*self.progress.history.last))
        resignation = self.sign(Resignation, self.chain.tip.head)
        self._publish(resignation, SignedRecord(resignation.raw))
        self.resigned = True

    def remember_who_has_left(self) -> None:
        """Journal each member's resignation, lest a table that stops now need that seat to go on."""
        for seat in self.chain.tip.members:
            for resignation in self.pool.resignations[seat].values():
                if seat not in self._known_to_have_left and self.pool.counts(resignation):
                    self._known_to_have_left.add(seat)
                    self._outbox.journal(LeftRecord(resignation.raw))

    def _publish(self, message: Signed, record: OwnSignature) -> None:
        self._outbox.journal(record)
        self._outbox.broadcast(SignedEnvelope(message.raw))
        self.admit(message)

    def _admit_grounds(self, grounds: Regroup) -> None:
        """They are passed on like any message, or an epoch could be open for one seat alone."""
        for call in grounds.calls:
            self._admit_from_grounds(call)
        for evidence in grounds.evidence:
            if len(evidence) == 1:
                self._admit_from_grounds(evidence[0])
            elif len(evidence) == 2:
                self.pool.add_contradiction(*map(self.chain.messages.read, evidence))

    def _admit_from_grounds(self, raw: bytes) -> None:
        if raw not in self.pool.held:
            message = self.chain.messages.read(raw)
            if isinstance(message, Call | Entry | Resignation):
                self.admit(message)

    def _enter(self, body: bytes, sealed: Sequence[Any] = ()) -> None:
        # Checked before it is signed, so that a fault in a game's rules cannot make this seat a cheat.
        checked = self.chain.dealer.check(self.seat, body, proofs=False)
        entry = self.sign(Entry, self.chain.dealer.asked, body)
        self._checked[self.seat] = entry, checked
        self._publish(entry, EntryRecord(entry.raw, sealed))

    def _unchecked(self) -> list[Entry]:
        dealer, unchecked = self.chain.dealer, []
        for seat in dealer.awaited:
            entry = self.pool.entries[seat].get(dealer.asked)
            if entry is not None and seat not in self._checked and seat not in self.illegal:
                unchecked.append(entry)
        return unchecked

    def _check(self, entry: Entry) -> None:
        try:
            self._checked[entry.seat] = entry, self.chain.dealer.check(entry.seat, entry.body)
        except ProtocolError:
            self.illegal[entry.seat] = entry.raw

    def _ack_next_step(self) -> bool:
        if self.chain.closed or not self.progress.ack_is_final:
            return False
        if any(seat not in self._checked for seat in self.chain.awaited):
            return False
        node = self.chain.next_step(self._checked)
        ack = self._ack(node, self.progress.epoch)
        self._publish(ack, StepAckRecord(ack.raw, write_record(node.step)))
        return True

    def _ack_offer(self, offer: Offer, node: Node) -> None:
        self.offer = offer
        if proposer(self.chain.charter, offer.grounds.epoch) == self.seat:
            self._outbox.broadcast(offer)
        if offer.grounds.base.position < self.progress.best.position:
            self._outbox.journal(KnownRecord(*self.progress.best))
            # If this seat refused the offer until that certificate came, the others must not think it late.
            self._outbox.broadcast(CertificateEnvelope(*self.progress.best))
        ack = self._ack(node, offer.grounds.epoch)
        self._publish(ack, OfferAckRecord(ack.raw, offer.proposal, offer.grounds))

    def _ack(self, node: Node, epoch: int) -> Ack:
        self.progress.note_ack(node, epoch)
        return self.sign(Ack, epoch, node.number, node.head)

    def _finalise(self) -> bool:
        nodes = self.progress.finalise()
        if nodes is None:
            return False
        self._outbox.journal(FinalRecord(*self.progress.best))
        self._apply(nodes, with_views=True)
        return True

    def _apply(self, nodes: Iterable[Node], *, with_views: bool) -> None:
        self.offer = None
        for node in nodes:
            asked = self.chain.dealer.asked
            applied = self.chain.apply(node)
            if self.chain.dealer.asked != asked:
                self._checked, self.illegal = {}, {}
            self._narrator.show_step(applied, with_view=with_views)

    def _restore(self, journal: Iterable[JournalRecord]) -> int:
        """What was signed is taken from the journal, never built again. Returns how many runs it holds."""
        runs = 0
        for number, record in enumerate(journal, start=1):
            try:
                if isinstance(record, RunRecord):
                    runs += 1
                elif isinstance(record, FinalRecord | KnownRecord):
                    self.progress.take(record.certificate)
                    self._apply(self.progress.finalise() or [], with_views=False)
                elif isinstance(record, LeftRecord):
                    resignation = self.chain.messages.read_as(Resignation, record.signed)
                    self._known_to_have_left.add(resignation.seat)
                    self.admit(resignation)
                elif not isinstance(record, ChatRecord):
                    self._restore_signed(self.chain.messages.read(record.signed), record)
            except (AssertionError, KeyError) as error:
                message = f"record {number} of the journal does not follow from those before it"
                raise ProtocolError(message, "bad-journal") from error
        return runs

    def _restore_signed(self, message: Signed, record: OwnSignature) -> None:
        if message.seat != self.seat:
            raise ProtocolError("the journal holds another seat's records", "bad-journal")
        match message, record:
            case Entry(), EntryRecord(sealed=sealed):
                self.hand.recall(sealed)
            case Ack(epoch=epoch), StepAckRecord(step=raw_step):
                step = read_record(raw_step)
                assert isinstance(step, Ordinary)
                self.progress.note_ack(self.chain.check_step(step, trusted=True), epoch)
                for stored in step.entries:
                    self.pool.add(self.chain.entry_of(stored, trusted=True))
            case Ack(epoch=epoch), OfferAckRecord(proposal=proposal, grounds=grounds):
                self._admit_grounds(grounds)
                node = self.progress.proposed(grounds)
                assert node is not None
                self.progress.note_ack(node, epoch)
                self.offer = Offer(proposal, grounds)
            case Resignation(), SignedRecord():
                self.resigned = True
        self.admit(message)
