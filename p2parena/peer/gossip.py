"""Carries signed messages between seats: direct where there is a link, through others where there is none."""

from p2parena.errors import ProtocolError
from p2parena.log.messages import Ack, Beat, ChatLine, Entry, Signed
from p2parena.log.steps import Certificate, regroup_from
from p2parena.peer.chat import ChatRoom
from p2parena.peer.envelopes import envelope, message_id, open_envelope
from p2parena.peer.gallery import Gallery
from p2parena.peer.member import Member
from p2parena.peer.output import Output
from p2parena.peer.presence import Presence
from p2parena.peer.rate import Rate

STATUSES_ANSWERED_PER_BEAT = 4
RELAYED_PER_AUTHOR_PER_SECOND = 1000


class Gossip:
    def __init__(self, member: Member, presence: Presence, output: Output, now: float) -> None:
        self._member = member
        self._presence = presence
        self._output = output
        self._seats = len(member.chain.charter.places)
        per_second = STATUSES_ANSWERED_PER_BEAT / presence.beat
        self._statuses = [Rate(per_second, STATUSES_ANSWERED_PER_BEAT, now) for _ in range(self._seats)]
        relayed = RELAYED_PER_AUTHOR_PER_SECOND
        self._relays = [Rate(relayed, relayed, now) for _ in range(self._seats)]
        self._early: dict[int, tuple[int, Signed]] = {}
        self.gallery = Gallery(member.signer, output)
        self.chat = ChatRoom(member.chain.charter, now)

    def connect(self, link: int, now: float) -> None:
        if link >= self._seats:
            self.gallery.links[link] = None
            return
        self._presence.lacks[link] = ()
        self._presence.heard_directly(link, now)
        self._send(link, self._status(now))

    def disconnect(self, link: int) -> None:
        self._presence.lacks.pop(link, None)
        self.gallery.links.pop(link, None)

    def beat(self, now: float) -> None:
        """Show that this seat lives, and invite the others to send what it lacks."""
        member, chain = self._member, self._member.chain
        if not member.resigned:
            state = (
                chain.tip.head,
                chain.events_digest,
                chain.tip.members,
                member.signer.finished is not None,
            )
            self.broadcast(envelope("signed", member.sign(Beat, member.serial(), *state).raw))
        self.broadcast(self._status(now))

    def relay_early(self, now: float) -> None:
        """Pass on what came before the step that it builds on was final here."""
        for link, signed in [each for each in self._early.values() if self._member.pool.counts(each[1])]:
            del self._early[signed.seat]
            self._relay(link, signed.seat, envelope("signed", signed.raw), now)

    def say(self, text: str, now: float) -> None:
        line = self._member.sign(ChatLine, self._member.serial(), self.chat.check_sending(text, now))
        self.broadcast(envelope("signed", line.raw))
        self._hear(line, now)

    def receive(self, link: int, message: bytes, now: float) -> bool:
        """Returns whether it may bear on a regroup. Raises `ProtocolError` for what no honest peer sends."""
        kind, *fields = open_envelope(message)
        if link >= self._seats:
            if kind != "follow":
                raise ProtocolError("a spectator sent more than a request to follow", "malformed")
            self.gallery.links[link] = (fields[0], fields[1])
            return False
        self._presence.heard_directly(link, now)
        member = self._member
        match kind:
            case "signed" if fields[0] not in member.pool.held:
                return self._receive_signed(link, member.chain.notary.read(fields[0]), message, now)
            case "certificate":
                member.signer.learn(Certificate(*fields))
            case "offer" if message != member.offer:
                if member.consider(fields[0], regroup_from(fields[1])):
                    self._relay(link, member.signer.epoch % self._seats, message, now)
            case "contradiction":
                if member.pool.add_contradiction(*map(member.chain.notary.read, fields)):
                    self.broadcast(message)
            case "status":
                self._answer_status(link, (fields[0], fields[1]), set(fields[2]), fields[3], now)
        return kind in ("certificate", "offer", "contradiction")

    def _receive_signed(self, link: int, signed: Signed, message: bytes, now: float) -> bool:
        pool = self._member.pool
        contradictions = len(pool.contradictions)
        if isinstance(signed, Beat):
            news = self._presence.add_beat(signed, now)
        elif isinstance(signed, ChatLine):
            news = self._hear(signed, now)
        elif signed.seat not in self._member.chain.tip.voters:
            return False
        else:
            news = self._member.admit(signed)
        if len(pool.contradictions) > contradictions:
            self.broadcast(envelope("contradiction", *pool.contradictions[signed.seat]))
            return True
        if news and pool.counts(signed):
            self._relay(link, signed.seat, message, now)
        elif news:
            self._early[signed.seat] = link, signed
        return news and not isinstance(signed, Ack | Entry | Beat | ChatLine)

    def _hear(self, line: ChatLine, now: float) -> bool:
        chat = self.chat.hear(line, now) if line.seat in self._member.chain.tip.members else None
        if chat is not None:
            self._output.events.append(chat)
            for link in self.gallery.links:
                self._send(link, envelope("signed", line.raw))
        return chat is not None

    def _served(self, now: float) -> list[bytes]:
        member = self._member
        offer = [] if member.offer is None else [member.offer]
        chat = (envelope("signed", raw) for raw in self.chat.recent(now))
        return [*offer, *member.pool.served(member.signer.history.last), *chat]

    def _status(self, now: float) -> bytes:
        held = [message_id(message) for message in self._served(now)]
        return envelope("status", *self._member.signer.best.position, held, self._presence.unlinked(now))

    def _answer_status(
        self, link: int, best: tuple[int, int], held: set[bytes], lacks: tuple[int, ...], now: float
    ) -> None:
        self._presence.lacks[link] = lacks
        if not self._statuses[link].allows(now):
            return
        if best < self._member.signer.best.position:
            self._send(link, envelope("certificate", *self._member.signer.best))
        for message in self._served(now):
            if message_id(message) not in held:
                self._send(link, message)

    def _relay(self, source: int, author: int, message: bytes, now: float) -> None:
        links = [link for link, lacks in self._presence.lacks.items() if author in lacks and link != source]
        if links and self._relays[author].allows(now):
            self._output.messages += [(link, message) for link in links]

    def _send(self, link: int, message: bytes) -> None:
        self._output.messages.append((link, message))

    def broadcast(self, message: bytes) -> None:
        self._output.messages += [(link, message) for link in self._presence.lacks]
