"""The decisions that the rules ask of this seat."""

from collections.abc import Mapping

from p2parena.dealer.stages import Stage
from p2parena.engine import Bot, Option, Prompt
from p2parena.errors import AnswerError, ProtocolError
from p2parena.peer.narration import story
from p2parena.peer.narration.narrator import Narrator
from p2parena.peer.voting.member import Member


class Questions:
    """Puts each question to the seat's bot, a standing order or its player, and gives the member the answer.

    A question's id is the number of the step after the one at which it was asked.
    """

    def __init__(
        self,
        member: Member,
        narrator: Narrator,
        bot: Bot | None,
        orders: Mapping[str, bool],
        outside_bot: bool,
    ) -> None:
        """`orders` has the standing orders that the player has switched before.

        `bot` is called in `ask`, which suits a simulated clock. An `outside_bot` can take its time: the
        driver gives it `for_bot`, and brings its answer to `take_from_bot`.
        """
        game_orders = member.chain.charter.game.orders
        self.orders = {name: orders.get(name, order.on) for name, order in game_orders.items()}
        """Which of the game's standing orders are on. A change holds from the next question."""
        self.for_bot: Prompt | None = None
        """The open question of an outside bot. Play does not change it, so any thread can read it."""
        self._outside_bot = outside_bot
        self._member = member
        self._narrator = narrator
        self._bot = bot
        self._open: Prompt | None = None
        self._latest_id = 0

    def ask(self) -> bool:
        """Put the open question, if it is new. Returns whether it was answered at once."""
        member, chain = self._member, self._member.chain
        if chain.dealer.stage is not Stage.MOVE or not member.must_answer:
            self._open = self.for_bot = None
            return False
        question = chain.numbers[chain.dealer.asked] + 1
        if question == self._latest_id:
            return False
        self._latest_id = question
        prompt = chain.match.prompt(member.seat, member.hand.eyes())
        if self._outside_bot:
            prompt._freeze()
            self.for_bot = prompt
            return False
        if self._bot is not None:
            member.choose(prompt.options[self._bot(prompt)])
            return True
        if prompt.order is not None and self.orders.get(prompt.order):
            member.choose(prompt.options[0])
            return True
        prompt._freeze()
        self._open = prompt
        self._narrator.show(story.ask(question, prompt))
        return False

    def open_prompt(self, question: int) -> Prompt:
        """Play does not change it, so any thread can read it. Raises `AnswerError` unless it is open."""
        prompt = self._open
        if prompt is None or type(question) is not int or question != self._latest_id:
            now_open = "No question is open" if prompt is None else f"The open one is {self._latest_id}"
            raise AnswerError(f"Question {_quoted(question)} is not open. {now_open}.", "stale-question")
        return prompt

    def choose(self, question: int, option: int) -> None:
        """Raises `AnswerError`, and leaves the question open, if the answer is not one."""
        prompt = self.open_prompt(question)
        if type(option) is not int or not 0 <= option < len(prompt.options):
            last = len(prompt.options) - 1
            raise AnswerError(
                f"There is no option {_quoted(option)}. They run from 0 to {last}.", "bad-option"
            )
        try:
            self._member.choose(prompt.options[option])
        except ProtocolError as error:
            raise AnswerError(f"The game offered a move that it does not accept: {error}.") from error
        self._open = None

    def take_from_bot(self, prompt: Prompt, option: Option) -> None:
        """An answer is dropped if its question has closed while the bot thought."""
        if prompt is self.for_bot:
            self.for_bot = None
            self._member.choose(option)

    def set_order(self, name: str, on: bool) -> None:
        if name not in self.orders:
            known = ", ".join(self.orders) or "none"
            raise AnswerError(f"There is no standing order {name!r}. This game has: {known}.", "bad-order")
        self.orders[name] = bool(on)


def _quoted(given: object) -> str:
    """Only the type of a larger thing: an `Ask` passed for its id would put a hand into a log."""
    return repr(given) if isinstance(given, int | float | str | None) else f"<{type(given).__name__}>"
