"""What a typed line means: a menu choice, a command or chat."""

import time
from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.leaving import LeavingCost
from p2parena_cli.terminal import absences, helping, lobby, lookups, ways_out
from p2parena_cli.terminal.company import chat_line
from p2parena_cli.terminal.layout import heading
from p2parena_cli.terminal.looks import LayoutLook
from p2parena_cli.terminal.phones import PhonesPanel
from p2parena_cli.terminal.place import Place
from p2parena_cli.terminal.question import Question
from p2parena_cli.terminal.screen import Screen, hint, plain
from p2parena_cli.terminal.story import Story
from p2parena_cli.terminal.typed import game_and_ruleset, number, refusal, split_command
from p2parena_cli.versions import game_at

_LOG_ROWS = 60
_LOBBY_WORDS = ("ready", "unready", "start", "deck", "bots", "opponents", "remove", "game", "ruleset")


class Dialogue:
    """The player's side of the terminal: it puts questions, and acts on each line that is typed.

    What a line means depends on the `place`. `leave` is called to leave the table without resigning.
    """

    def __init__(
        self,
        seat: p2parena.Seat,
        cost: LeavingCost,
        screen: Screen,
        leave: Callable[[], None],
        phones: PhonesPanel,
    ) -> None:
        self.phones = phones
        self.wants_a_suggestion = False
        self.cost = cost
        self.place = Place()
        self.leaving: ways_out.WaysOut | None = None
        """The ways out, while they are on offer."""
        self.unread: list[str] = []
        """Rows of a long text, waiting for Enter."""
        self.puts_away = False
        self.has_called = False
        """Whether the player has called the next game, and has not been shown its lobby yet."""
        self._seat = seat
        self._screen = screen
        self._leave = leave
        self._menu_since = 0.0

    @property
    def story(self) -> Story | None:
        return self.place.story

    @property
    def holds_a_seat(self) -> bool:
        return self.cost.resumable and not self.place.resigned

    @property
    def is_busy(self) -> bool:
        """Whether the player is reading or deciding something that new rows would push away."""
        return self.leaving is not None or bool(self.unread)

    def begin(self, start: p2parena.Start) -> Story:
        place = self.place
        place.stage, place.gathering, place.question, place.resigned = "game", None, None, False
        self.phones.shows_the_code = False
        place.story = Story(start, self._screen)
        place.played = place.story.game
        return place.story

    def ask(self, story: Story, ask: p2parena.Ask) -> None:
        self.phones.shows_the_code = False
        story.see(ask.view, ask.layout)
        self.place.question = Question(ask, story.look, self._screen)
        self._screen.show_rows(self.place.question.frame(story.news))
        self._menu_since = time.monotonic()

    def offer_ways_out(self) -> bool:
        """False if there is nothing to ask, because leaving costs nothing."""
        place = self.place
        if place.stage == "game" and place.resigned:
            return False
        self.leaving = ways_out.out_of_a_game(
            self.cost, in_room=self._seat.in_room, maybe_over=place.maybe_over
        )
        if self.leaving is None and place.gathering is not None:
            self.leaving = ways_out.out_of_a_lobby(place.gathering.warning)
        if self.leaving is None:
            return False
        self.unread = []
        self._screen.show(*self.leaving.parts())
        return True

    def hear(self, typed: str, at: float | None) -> None:
        """`at` is when a person typed it. A script's lines are meant for whatever question comes."""
        word, rest = split_command(typed)
        line, place = f"{word} {rest}".strip().lower(), self.place
        unread, self.unread = self.unread, []
        try:
            if self.phones.hear(typed, at):
                pass
            elif place.absences is not None and absences.is_an_answer(typed):
                place.absences.hear(typed, at)
            elif self.leaving is not None:
                self._take_way_out(self.leaving.choose(line))
            elif unread and line in ("", "q"):
                self._page(unread if line == "" else [])
            elif word in ("say", "chat") and rest:
                self._seat.chat(rest)
            elif line in ("put away", "put-away") and place.maybe_over:
                self._take_way_out("put away")
            elif word == "again" and self._seat.in_room:
                self._call_next_game(rest)
            elif place.gathering is not None and place.gathering.hear(word, rest, at):
                pass
            elif word in ("c", "card", "cards") and place.story is not None:
                self._show(lookups.cards(place.story, rest))
            elif word in ("o", "order", "orders") and place.story is not None:
                self._show(lookups.orders(self._seat, place.story, rest.lower().split()))
            elif (choice := number(line)) is not None:
                self._pick(choice, at)
            elif word in ("p", "pick") and rest and place.question is not None:
                self._pick_items(place.question, rest, at)
            elif word in _LOBBY_WORDS and place.stage == "over":
                raise refusal(f"That is for a lobby. {place.next_step()}")
            else:
                self._command(line, at)
        except p2parena.AnswerError as error:
            self._screen.warn(error)

    async def suggest(self) -> None:
        """Call it after a line that `wants_a_suggestion`."""
        self.wants_a_suggestion, question = False, self.place.question
        assert question is not None
        try:
            option = await self._seat.suggest(question.ask.id)
        except p2parena.AnswerError as error:
            self._screen.warn(error)
        else:
            self._show([plain(f"The default bot would choose: {question.ask.options[option].text}", "green")])

    def _command(self, line: str, at: float | None) -> None:
        place, screen = self.place, self._screen
        story = place.story
        match line:
            case "?" | "h" | "help":
                self._show(self._help())
            case "q" | "quit" | "exit" | "leave" | "resign":
                if not self.offer_ways_out():
                    self._leave()
            case "say" | "chat":
                advice = hint("To chat, put your words after `say`, as in: say good luck", "yellow")
                self._show([*map(chat_line, place.company.chat), advice])
            case "s" | "suggest" | "hint":
                if place.question is None:
                    raise refusal("There is nothing to choose just now.")
                self.wants_a_suggestion = True
            case "b" | "back":
                self._pick(0, None)
            case "":
                if story and place.question:
                    screen.show_rows(place.question.frame(story.news))
                elif place.gathering is not None:
                    screen.show(*place.gathering.overview())
            case "w" | "who" | "players":
                self._show(self.who())
            case "score":
                self._show(place.company.score())
            case "code" | "invite":
                self._show_code()
            case "changes" if place.roster is not None:
                self._show(lobby.terms(place.roster, whole=True))
            case "r" | "rules" if table := story.start if story else place.roster:
                self._page(screen.render_markdown(game_at(table).rulebook(table.ruleset)))
            case "l" | "log" if story:
                screen.show_rows(story.log[-_LOG_ROWS:])
                self._page([])
            case "t" | "table" | "board" if story:
                self._page(story.board(whole=True))
            case "t" | "table" | "board" | "l" | "log" | "r" | "rules":
                raise refusal("The game has not started yet.")
            case "m" | "menu" if place.question is not None and place.question.ask.layout is not None:
                place.question.lists_all = True
                self._page([])
            case _ if place.question is not None and place.question.picks.knows(line):
                self._pick_items(place.question, line, at)
            case _:
                raise self._not_a_choice()

    def who(self) -> list[RenderableType]:
        place = self.place
        if place.gathering is not None:
            return place.gathering.overview()
        if place.story is not None:
            return place.company.who(place.roster or self._seat.roster)
        return [Text("The game has not started yet.")] if place.roster is None else lobby.roster(place.roster)

    def _help(self) -> list[RenderableType]:
        place, in_room = self.place, self._seat.in_room
        story = place.story
        plays = story is not None and story.start.seat is not None and place.stage == "game"
        groups = []
        if place.gathering is not None:
            groups += [helping.GUEST, helping.HOST] if place.gathering.is_host else [helping.GUEST]
        if place.stage == "over":
            groups.append(helping.AGAIN)
        if story is not None:
            groups += [helping.MOVES] if plays else [helping.SKIPPING] if place.stage == "game" else []
            groups += [helping.PICKS] if plays and isinstance(story.look, LayoutLook) else []
            groups += [helping.GAME, helping.ORDERS] if plays and story.game.orders else [helping.GAME]
        elif place.roster is not None:
            groups.append(helping.TERMS)
        if plays and in_room and story is not None and story.start.mode == "friendly":
            groups.append(helping.ABSENCE)
        if plays or in_room:
            groups += [helping.CHAT, helping.SCORE] if in_room else [helping.CHAT]
        if self._seat.invitation is not None:
            groups += [helping.CODE, helping.PHONES]
        groups.append(helping.PAUSING if self.holds_a_seat else helping.LEAVING)
        primer = [*story.look.primer(), Text()] if story is not None and place.stage == "game" else []
        return [heading("Help"), *primer, helping.commands(*groups)]

    def _show_code(self) -> None:
        invitation = self._seat.invitation
        if invitation is None:
            raise refusal("There is no invite code to pass on from here.")
        rows = self._screen.render(lobby.invitation(invitation, "To come to this table"))
        rows += lobby.join_commands(invitation)
        if self.place.stage in ("game", "sidelined"):
            advice = "That takes a player back to their seat. To watch, a friend adds --watch."
            rows += self._screen.render([Text(advice)])
        self._page(rows)

    def _call_next_game(self, rest: str) -> None:
        place = self.place
        if place.gathering is not None:
            raise refusal(f"You are in the next game's lobby. {place.next_step()}")
        if place.played is None or place.stage == "game":
            raise refusal("The next game can be called once this one is over.")
        game, ruleset = game_and_ruleset(rest, place.played)
        self._seat.again(game, ruleset=ruleset)
        self.has_called = True

    def _pick(self, choice: int, at: float | None) -> None:
        place = self.place
        question = place.question
        if question is None or (at is not None and at < self._menu_since):
            raise refusal(f"There was nothing to choose just then. {self._advice()}")
        if choice > len(question.menu.items):
            raise self._not_a_choice()
        if choice == 0:
            self._show_question(question, whole=question.back())
        elif (option := question.menu.pick(choice - 1)) is None:
            self._page([])
        else:
            self._answer(question, option)

    def _pick_items(self, question: Question, names: str, at: float | None) -> None:
        if at is not None and at < self._menu_since:
            raise refusal(f"There was nothing to choose just then. {self._advice()}")
        if (option := question.pick(names)) is None:
            self._show_question(question, whole=True)
        else:
            self._answer(question, option)

    def _show_question(self, question: Question, *, whole: bool) -> None:
        self._screen.show_rows(question.frame([]) if whole else question.menu_rows())

    def _answer(self, question: Question, option: int) -> None:
        self._seat.choose(question.ask.id, option)
        self.place.question = None
        if self.place.story is not None:
            self.place.story.forget_news()

    def _not_a_choice(self) -> p2parena.AnswerError:
        if self.place.question is None:
            return refusal(f"That is not a choice. To chat, start with `say`. {self._advice()}")
        count = len(self.place.question.menu.items)
        numbers = "1" if count == 1 else f"a number from 1 to {count}"
        if self.place.question.picks.example:
            numbers += ", the name of something to pick"
        return refusal(f"That is not a choice. Type {numbers}, or ? for help.")

    def _advice(self) -> str:
        if self.place.is_asked_about_someone:
            return "About a player who is away, type `wait` or `play on`."
        return "Type ? for help."

    def _take_way_out(self, way: ways_out.Way) -> None:
        if way in ("later", "put away"):
            self.puts_away = way == "put away"
            self._leave()
            return
        self.leaving = None
        if way == "stay":
            self._page([])
        else:
            self._seat.resign()
            self.place.question, self.place.resigned = None, True
            self._screen.show(Text("Telling the others...", "dim"))

    def _show(self, parts: list[RenderableType]) -> None:
        self._page(self._screen.render(parts))

    def _page(self, rows: list[str]) -> None:
        """Show a screenful of a text, and the open menu after its last."""
        screen, place = self._screen, self.place
        fitting = max(5, screen.height - 1)
        if len(rows) > fitting and screen.has_typist:
            self.unread = rows[fitting:]
            screen.show_rows(rows[:fitting])
            screen.show(Text(f"Enter: more, q: back to the {'game' if place.story else 'lobby'}", "reverse"))
        else:
            screen.show_rows(rows + (place.question.menu_rows() if place.question else []))
