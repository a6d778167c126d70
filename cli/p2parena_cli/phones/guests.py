"""Which phones have asked for a seat, and which the owner has let in."""

import hashlib
import itertools
import secrets
from collections.abc import Callable
from dataclasses import replace

import trio

import p2parena
from p2parena_cli.phones.connections import Connections
from p2parena_cli.phones.memo import KnownPhone
from p2parena_cli.phones.phone import Phone, Surroundings
from p2parena_cli.phones.window import Windows
from p2parena_cli.web.guard import new_token

MAX_PHONES = 32
MAX_ASKING = 8
MAX_ASKING_FROM_ONE_ADDRESS = 3
MAX_REQUESTS_A_MINUTE = 20
MAX_REQUESTS_A_MINUTE_FROM_ONE_ADDRESS = 6
MAX_ASKING_SECONDS = 300.0
_FAREWELL_SECONDS = 1.0
_EVERYONE = ""
# It may have to be typed, so it has no letters that look like digits.
_TOKEN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_TOKEN_LENGTH = 12


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_code_token() -> str:
    return "".join(secrets.choice(_TOKEN_LETTERS) for _ in range(_TOKEN_LENGTH))


class Guests:
    """Every phone that has a secret. `changed` is called whenever one comes, is let in or goes."""

    def __init__(self, around: Surroundings, nursery: trio.Nursery, changed: Callable[[], None]) -> None:
        self.phones: list[Phone] = []
        self.connections = Connections()
        self.token: str | None = None
        """What the QR code's address ends in, while phones may ask."""
        self.around = around
        self._nursery = nursery
        self._changed = changed
        self._numbers = itertools.count(1)
        self._requests = Windows(MAX_REQUESTS_A_MINUTE)
        self._requests_by_address = Windows(MAX_REQUESTS_A_MINUTE_FROM_ONE_ADDRESS)

    @property
    def asking(self) -> list[Phone]:
        return [phone for phone in self.phones if not phone.is_let_in]

    def with_secret(self, secret: str) -> Phone | None:
        digest = digest_of(secret)
        return next((phone for phone in self.phones if phone.known.digest == digest), None)

    def earlier_of(self, name: str) -> Phone | None:
        """The phone that has been let in under this name."""
        same = (phone for phone in self.phones if phone.known.name.casefold() == name.casefold())
        return next((phone for phone in same if phone.is_let_in), None)

    def ask(self, typed_name: str, *, watching: bool, address: str) -> str:
        """Returns the new phone's secret. Raises `ArenaError`."""
        name = p2parena.player_name(given=typed_name)
        earlier = self.earlier_of(name)
        is_asked_for = any(phone.known.name.casefold() == name.casefold() for phone in self.asking)
        if is_asked_for or (earlier is not None and earlier.is_here):
            raise p2parena.AnswerError("Another phone here has that name. Choose another.", "name-taken")
        if earlier is None and len(self.phones) >= MAX_PHONES:
            raise p2parena.AnswerError(f"This computer has {MAX_PHONES} phones already.", "too-many")
        self._count_request(address)
        secret = new_token()
        self._add(KnownPhone(name, watching, digest_of(secret))).address = address
        self._changed()
        return secret

    def bring_back(self, known: KnownPhone) -> None:
        self._start(self._add(known))

    def let_in(self, phone: Phone) -> None:
        earlier = self.earlier_of(phone.known.name)
        if earlier is None:
            self._start(phone)
        elif earlier is not phone:
            # The seat goes to the new secret. Both phones must connect again, and only one can.
            for each in (earlier, phone):
                self.connections.close_all_of(each.known.digest)
            earlier.known = replace(earlier.known, digest=phone.known.digest)
            self.phones.remove(phone)
            phone.gone.set()
        self._changed()

    def turn_away(self, phone: Phone) -> None:
        how = "has removed you from the table" if phone.is_let_in else "did not let you in"
        phone.end(f"{self.around.owner.name} {how}.", resign=True)
        self._forget(phone)

    def end_old_requests(self) -> None:
        for phone in self.asking:
            if trio.current_time() > phone.asked_at + MAX_ASKING_SECONDS:
                phone.end("Nobody answered. Scan the QR code again to ask once more.")

    def _count_request(self, address: str) -> None:
        asking = self.asking
        from_there = sum(phone.address == address for phone in asking)
        is_crowded = len(asking) >= MAX_ASKING or from_there >= MAX_ASKING_FROM_ONE_ADDRESS
        if is_crowded or self._requests.is_full(_EVERYONE) or self._requests_by_address.is_full(address):
            raise p2parena.AnswerError(
                "Too many phones are asking just now. Try again in a minute.", "too-many"
            )
        self._requests.add(_EVERYONE)
        self._requests_by_address.add(address)

    def _add(self, known: KnownPhone) -> Phone:
        phone = Phone(next(self._numbers), known, self.around)
        self.phones.append(phone)
        self._nursery.start_soon(self._see_out, phone)
        return phone

    def _start(self, phone: Phone) -> None:
        phone.is_let_in = True
        self._nursery.start_soon(phone.run)

    def _forget(self, phone: Phone) -> None:
        if phone in self.phones:
            self.phones.remove(phone)
            self._changed()

    async def _see_out(self, phone: Phone) -> None:
        await phone.gone.wait()
        self._forget(phone)
        # Its open page is told why first.
        await trio.sleep(_FAREWELL_SECONDS)
        if not any(each.known.digest == phone.known.digest for each in self.phones):
            self.connections.close_all_of(phone.known.digest)
