"""Decides what becomes of each visitor to a seat's port."""

from functools import partial

import trio

from p2parena.errors import ProtocolError
from p2parena.net.links.handshake import Tunnel
from p2parena.net.links.invite import Invite
from p2parena.net.links.listener import Visit
from p2parena.net.links.mesh import Mesh
from p2parena.net.links.messages import CodeExchange, Refusal, SeatHello
from p2parena.seating.lobby.guest import GuestLobby
from p2parena.seating.lobby.guest_links import game_has_begun
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.messages import (
    LOBBY_BEAT_SECONDS,
    LOBBY_SILENCE_SECONDS,
    Claim,
    Join,
    Watch,
    WatchedTable,
)
from p2parena.wire.limits import MAX_SPECTATORS


class Reception:
    """Sends another seat to its table's mesh, a guest to the lobby, and a spectator to the latest mesh.

    A port is open before its game begins, so seats and spectators wait here until it has. Guests and
    spectators must first prove the invite code. A port that has been given no code, such as a bot's, takes
    neither.
    """

    def __init__(self) -> None:
        self.lobby: HostLobby | GuestLobby | None = None
        """The one that this player is in, until its game has begun here."""
        self.is_between_games = False
        self._invite: Invite | None = None
        self._meshes: dict[bytes, Mesh] = {}
        """By table, the latest last."""
        self._begun = trio.Event()
        self._spectators = trio.CapacityLimiter(MAX_SPECTATORS)

    @property
    def invite(self) -> Invite | None:
        return self._invite if self.lobby is None else self.lobby.invite

    def admit_spectators(self, code: str) -> None:
        self._invite = Invite(code)

    def begin_game(self, mesh: Mesh) -> None:
        self._invite, self.lobby, self.is_between_games = self.invite, None, False
        self._meshes[mesh.ticket.charter.table] = mesh
        self._begun.set()
        self._begun = trio.Event()

    def forget_game(self, table: bytes) -> None:
        self._meshes.pop(table, None)

    async def welcome(self, tunnel: Tunnel) -> Visit | None:
        """The `Welcome` of this port's listener."""
        match await tunnel.expect(SeatHello, CodeExchange):
            case SeatHello() as hello:
                return await self._welcome_seat(tunnel, hello)
            case CodeExchange() as opening if await self._knows_the_code(tunnel, opening):
                return await self._welcome_newcomer(tunnel)
        return None

    @property
    def _game_is_to_come(self) -> bool:
        return self.lobby is not None or not self._meshes

    async def _welcome_seat(self, tunnel: Tunnel, hello: SeatHello) -> Visit:
        # Another guest may hear of the start a moment before this one does.
        while hello.table not in self._meshes:
            if not self._game_is_to_come:
                raise ProtocolError("the other end is not a seat at this table", "wrong-table")
            await self._begun.wait()
        return await self._meshes[hello.table].welcome_seat(tunnel, hello)

    async def _knows_the_code(self, tunnel: Tunnel, opening: CodeExchange) -> bool:
        if self.invite is None:
            await tunnel.send(Refusal("table-full", "That is not the address of a table's host."))
            return False
        if await tunnel.take_code(self.invite, opening):
            return True
        if isinstance(self.lobby, HostLobby):
            self.lobby.replace_dead_code()
        return False

    async def _welcome_newcomer(self, tunnel: Tunnel) -> Visit | None:
        match await tunnel.expect(Join, Watch, Claim):
            case Watch():
                return partial(self._attend_spectator, tunnel)
            case Claim(table) if table in self._meshes:
                await tunnel.send(_described(self._meshes[table]))
            case Claim():
                code = "not-begun" if self._game_is_to_come else "other-table"
                await tunnel.send(Refusal(code, "That table's game has not begun here."))
            case Join() if self.lobby is not None:
                return await self.lobby.welcome(tunnel)
            case Join() if self.is_between_games:
                reason = "That table's game is over, and nobody has called the next one yet."
                await tunnel.send(Refusal("between-games", reason))
            case Join():
                await tunnel.send(Refusal("table-full", str(game_has_begun())))
        return None

    async def _attend_spectator(self, tunnel: Tunnel) -> None:
        if not self._spectators.available_tokens:
            await tunnel.send(Refusal("table-full", f"That player already has {MAX_SPECTATORS} spectators."))
            return
        async with self._spectators, tunnel.link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
            while self._game_is_to_come:
                await self._begun.wait()
            *_, mesh = self._meshes.values()
            tunnel.post(_described(mesh))
            await mesh.carry_spectator(tunnel.link)


def _described(mesh: Mesh) -> WatchedTable:
    return WatchedTable(mesh.ticket.charter.raw, mesh.ticket.certificate, mesh.shared_addresses())
