"""The state as one onlooker sees it."""

from collections import Counter
from collections.abc import Mapping

from p2parena.engine import Eyes, Handle
from p2parena.games.ring import types
from p2parena.games.ring.rules.flow.ready import channeling_of
from p2parena.games.ring.rules.model import traits
from p2parena.games.ring.rules.model.board import FACE_DOWN, Piece
from p2parena.games.ring.rules.model.state import Arena, Player
from p2parena.games.ring.types import View


class Viewer:
    """Builds the views of one game. It is handed every card's description, which no move changes."""

    def __init__(self, arena: Arena, cards: Mapping[str, types.Card]) -> None:
        self._arena = arena
        self._cards = cards

    def view(self, eyes: Eyes) -> View:
        arena = self._arena
        pieces = [self._piece(piece, eyes) for piece in arena.board.pieces.values()]
        players = [self._player(player, eyes) for player in arena.players]
        stock = arena.players[eyes.seat].stock(eyes) if eyes.seat is not None and players else Counter()
        book = {card: stock[card] for card in arena.ruleset.cards if card in stock}
        named = {*book, *arena.ruleset.mages, *(piece["card"] for piece in pieces)}
        for player in players:
            named.update(player["discard"], (plan["card"] for plan in player["plans"]))
        return {
            "seat": eyes.seat,
            "round": arena.round,
            "round_limit": arena.ruleset.rounds,
            "phase": arena.phase,
            "columns": list(arena.board.ring.columns),
            "players": players,
            "pieces": pieces,
            "book": book,
            "cards": {card: record.copy() for card, record in self._cards.items() if card in named},
        }

    def _card_behind(self, handle: Handle, eyes: Eyes) -> str | None:
        card = self._arena.ruleset.card(eyes.get(handle))
        return card.id if card else None

    def _player(self, player: Player, eyes: Eyes) -> types.Player:
        arena, mage, seat = self._arena, player.mage, player.seat
        return {
            "seat": seat,
            "name": arena.table.names[seat],
            "mage": mage.card.id,
            "alive": player.alive,
            "life": max(0, mage.life - mage.damage),
            "mana": mage.mana,
            "channeling": channeling_of(arena, mage) if player.alive else 0,
            "initiative": seat in arena.initiative,
            "quickcast": player.quickcast,
            "neighbours": arena.neighbours(seat) if player.alive else [],
            "kills": arena.kills(seat),
            "plans": [
                {"id": handle, "caster": caster.id, "card": self._card_behind(handle, eyes)}
                for handle, caster in player.plans
            ],
            "discard": [self._card_behind(handle, eyes) for handle in player.discard],
            "audit": player.audit,
        }

    def _piece(self, piece: Piece, eyes: Eyes) -> types.Piece:
        board, face_down = self._arena.board, piece.card is FACE_DOWN
        record: types.Piece = {
            "id": piece.id,
            "seat": piece.seat,
            "card": self._card_behind(piece.handle, eyes) if face_down else piece.card.id,
            "type": piece.card.type,
            "zone": piece.zone,
            "beyond": piece.beyond,
            "host": piece.host.id if piece.host else None,
            "face_down": face_down,
        }
        if piece.life:
            conditions = [marker.condition for marker in piece.markers]
            record |= {
                "life": piece.life,
                "damage": piece.damage,
                "armor": traits.armor(board, piece),
                "mana": piece.mana,
                "active": piece.active,
                "guarding": piece.guarding,
                "flying": traits.flies(board, piece),
                "conditions": {condition: conditions.count(condition) for condition in conditions},
            }
        if piece.beyond:
            record["blocks"] = []
            if "blocks_passage" in piece.card.traits:
                record["blocks"].append("passage")
            if "blocks_sight" in piece.card.traits:
                record["blocks"].append("sight")
        return record
