"""Carries signed messages between seats: direct where there is a link, through others where there is none."""

from p2parena.log.chain import Chain
from p2parena.log.messages import Ack, Beat, ChatLine, Entry, Signed, Word
from p2parena.log.regroup import proposer
from p2parena.peer.envelopes import (
    CertificateEnvelope,
    Contradiction,
    Envelope,
    Offer,
    SignedEnvelope,
    Status,
    envelope_id,
)
from p2parena.peer.gossip.talk import Talk
from p2parena.peer.outbox import Outbox
from p2parena.peer.presence import Presence
from p2parena.peer.voting.member import Member
from p2parena.wire.rate import Rate

STATUSES_ANSWERED_PER_BEAT = 4
OFFERS_READ_PER_BEAT = 8
RELAYED_PER_AUTHOR_PER_SECOND = 1000
_ROUTINE = (Ack, Entry, Beat, ChatLine, Word)


class Gossip:
    """Takes in what other seats send, hands it to the member, and passes it on to seats that lack it.

    A lost message is never sent again for its own sake. At every beat each seat says what it holds, and
    whoever has more sends the rest. So links may lose, repeat and reorder messages.
    """

    def __init__(self, member: Member, presence: Presence, talk: Talk, outbox: Outbox, now: float) -> None:
        self.serves_the_game = True
        """False once this seat knows that the table has gone on without it, so that all it holds is stale."""
        self._member = member
        self._chain = member.chain
        self._presence = presence
        self._talk = talk
        self._outbox = outbox
        self._held_back: dict[int, tuple[int, Signed]] = {}
        """By author, a message that came before the step that it builds on was final here, and its link."""

        def for_each_seat(most: int, seconds: float) -> list[Rate]:
            return [Rate(most / seconds, most, now) for _ in self._chain.charter.places]

        self._status_rates = for_each_seat(STATUSES_ANSWERED_PER_BEAT, presence.beat)
        self._offer_rates = for_each_seat(OFFERS_READ_PER_BEAT, presence.beat)
        self._relay_rates = for_each_seat(RELAYED_PER_AUTHOR_PER_SECOND, 1)

    def connect(self, link: int, now: float) -> None:
        self._presence.connect(link, now)
        self._outbox.send([link], self._status(now))

    def beat(self, chain: Chain, *, closed: bool) -> None:
        """Show that this seat lives, and how far it has come."""
        member, tip = self._member, chain.tip
        beat = member.sign(Beat, member.serial(), tip.head, chain.events_digest, tip.members, closed)
        self._outbox.broadcast(SignedEnvelope(beat.raw))

    def ask_for_what_is_missing(self, now: float) -> None:
        self._outbox.broadcast(self._status(now))

    def relay_held_back(self, now: float) -> None:
        """Pass on the messages whose step has since become final here."""
        for link, signed in list(self._held_back.values()):
            if self._member.pool.counts(signed):
                del self._held_back[signed.seat]
                self._relay(link, signed.seat, SignedEnvelope(signed.raw), now)

    def receive(self, link: int, envelope: Envelope, now: float) -> bool:
        """Returns whether it may bear on a regroup. Raises `ProtocolError` for what no honest peer sends."""
        member, read = self._member, self._chain.messages.read
        if isinstance(envelope, SignedEnvelope):
            return envelope.raw not in member.pool.held and self._receive_signed(
                link, read(envelope.raw), now
            )
        match envelope:
            case CertificateEnvelope():
                member.progress.learn(envelope.certificate)
            case Offer() if envelope != member.offer and self._offer_rates[link].allows(now):
                if member.consider(envelope):
                    self._relay(link, proposer(self._chain.charter, envelope.grounds.epoch), envelope, now)
            case Contradiction():
                if member.pool.add_contradiction(read(envelope.first), read(envelope.second)):
                    self._outbox.broadcast(envelope)
            case Status():
                self._answer_status(link, envelope, now)
        return isinstance(envelope, CertificateEnvelope | Offer | Contradiction)

    def _receive_signed(self, link: int, signed: Signed, now: float) -> bool:
        pool = self._member.pool
        contradictions = len(pool.contradictions)
        if isinstance(signed, Beat):
            news = self._presence.add_beat(signed, now)
        elif isinstance(signed, ChatLine):
            news = self._talk.hear(signed, now)
        elif isinstance(signed, Word):
            news = self._presence.add_word(signed, now)
        elif signed.seat not in self._chain.tip.voters:
            return False
        else:
            news = self._member.admit(signed)
        if len(pool.contradictions) > contradictions:
            self._outbox.broadcast(Contradiction(*pool.contradictions[signed.seat]))
            return True
        if not news:
            return False
        if not pool.counts(signed):
            self._held_back[signed.seat] = link, signed
        elif self._presence.cut_off_from(signed.seat):
            self._relay(link, signed.seat, SignedEnvelope(signed.raw), now)
        return not isinstance(signed, _ROUTINE)

    def _served(self, now: float) -> dict[bytes, Envelope]:
        """All that another seat may still need, by `envelope_id`."""
        member = self._member
        game: list[Envelope] = []
        if self.serves_the_game:
            game += [] if member.offer is None else [member.offer]
            game += member.pool.served(member.progress.history.last)
        return {**{envelope_id(each): each for each in game}, **self._talk.log.served(now)}

    def _status(self, now: float) -> Status:
        best = self._member.progress.best
        held = tuple(self._served(now))
        return Status(best.epoch, best.number, held, self._presence.unlinked(now))

    def _answer_status(self, link: int, status: Status, now: float) -> None:
        self._presence.note_unlinked(link, status.unlinked)
        if not self._status_rates[link].allows(now):
            return
        progress, held = self._member.progress, set(status.held)
        if (status.epoch, status.number) < progress.best.position:
            self._outbox.send([link], CertificateEnvelope(*progress.best))
        elif progress.closing is not None and not self._presence.has_finished(link):
            # That seat may have gone on to a regroup, and so stand higher than the closing step.
            self._outbox.send([link], CertificateEnvelope(*progress.closing))
        only_talks = self._chain.charter.has_room and link not in self._chain.tip.voters
        for key, envelope in (self._talk.log.served(now) if only_talks else self._served(now)).items():
            if key not in held:
                self._outbox.send([link], envelope)

    def _relay(self, source: int, author: int, envelope: Envelope, now: float) -> None:
        links = [link for link in self._presence.cut_off_from(author) if link != source]
        if links and self._relay_rates[author].allows(now):
            self._outbox.send(links, envelope)
