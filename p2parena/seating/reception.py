"""Decides what becomes of each visitor to a seat's port."""

from functools import partial

import trio

from p2parena.net.links.handshake import Tunnel
from p2parena.net.links.invite import Invite
from p2parena.net.links.listener import Visit
from p2parena.net.links.mesh import Mesh
from p2parena.net.links.messages import CodeExchange, Refusal, SeatHello
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.messages import (
    LOBBY_BEAT_SECONDS,
    LOBBY_SILENCE_SECONDS,
    Join,
    Watch,
    WatchedTable,
)

MAX_SPECTATORS = 32


class Reception:
    """Sends another seat to the mesh, a guest to the lobby, and a spectator to the mesh.

    A port is open before its game begins, so seats and spectators wait here until it has. Guests and
    spectators must first prove the invite code. A port that has been given no code, such as a bot's, takes
    neither.
    """

    def __init__(self) -> None:
        self._lobby: HostLobby | None = None
        self._invite: Invite | None = None
        self._mesh: Mesh | None = None
        self._begun = trio.Event()
        self._spectators = trio.CapacityLimiter(MAX_SPECTATORS)

    @property
    def invite(self) -> Invite | None:
        return self._invite if self._lobby is None else self._lobby.invite

    def admit_to_lobby(self, lobby: HostLobby) -> None:
        """Take guests while this lobby is open, and spectators, with its code."""
        self._lobby = lobby

    def admit_spectators(self, code: str) -> None:
        self._invite = Invite(code)

    def begin_game(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._begun.set()

    async def welcome(self, tunnel: Tunnel) -> Visit | None:
        """The `Welcome` of this port's listener."""
        match await tunnel.expect(SeatHello, CodeExchange):
            case SeatHello() as hello:
                # Another guest may hear of the start a moment before this one does.
                mesh = await self._wait_for_game()
                return await mesh.welcome_seat(tunnel, hello)
            case CodeExchange() as opening if await self._knows_the_code(tunnel, opening):
                return await self._welcome_newcomer(tunnel)
        return None

    async def _knows_the_code(self, tunnel: Tunnel, opening: CodeExchange) -> bool:
        if self.invite is None:
            await tunnel.send(Refusal("table-full", "That is not the address of a table's host."))
            return False
        if await tunnel.take_code(self.invite, opening):
            return True
        if self._lobby is not None:
            self._lobby.replace_dead_code()
        return False

    async def _welcome_newcomer(self, tunnel: Tunnel) -> Visit | None:
        if isinstance(await tunnel.expect(Join, Watch), Watch):
            return partial(self._attend_spectator, tunnel)
        if self._lobby is not None and self._lobby.is_open:
            return await self._lobby.welcome(tunnel)
        reason = "The table is full, and its game has begun. You can still watch it."
        await tunnel.send(Refusal("table-full", reason))
        return None

    async def _attend_spectator(self, tunnel: Tunnel) -> None:
        if not self._spectators.available_tokens:
            await tunnel.send(Refusal("table-full", f"That player already has {MAX_SPECTATORS} spectators."))
            return
        async with self._spectators, tunnel.link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
            mesh = await self._wait_for_game()
            ticket = mesh.ticket
            tunnel.post(WatchedTable(ticket.charter.raw, ticket.certificate, mesh.shared_addresses()))
            await mesh.carry_spectator(tunnel.link)

    async def _wait_for_game(self) -> Mesh:
        await self._begun.wait()
        assert self._mesh is not None
        return self._mesh
