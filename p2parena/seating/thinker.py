"""Runs bots away from the network loop."""

from collections.abc import Callable
from random import Random
from typing import NoReturn, TypeVar

import trio

from p2parena.engine import Bot, Option, Prompt
from p2parena.errors import AnswerError
from p2parena.log.charter import Charter
from p2parena.peer.questions import Questions

T = TypeVar("T")


async def suggestion(charter: Charter, question: int, prompt: Prompt) -> int:
    """What a new default bot answers. Raises `AnswerError` if it fails, which must not end the game."""

    def think() -> int:
        bot = charter.game.bot("default")(charter.setup, Random(question))
        return range(len(prompt.options))[bot(prompt)]

    try:
        return await trio.to_thread.run_sync(think, abandon_on_cancel=True)
    except Exception as error:
        text = f"The game's default bot failed with {type(error).__name__}, so there is no suggestion."
        raise AnswerError(text, "no-suggestion") from error


class Thinker:
    """Makes one seat's bot and puts the questions to it, in a thread, so that the seat goes on meanwhile.

    The bot gets one question at a time. Cancelling `run` abandons it, so nothing waits for it to return.
    """

    def __init__(
        self, make_bot: Callable[[], Bot], questions: Questions, answered: Callable[[], None]
    ) -> None:
        self._make_bot = make_bot
        self._questions = questions
        self._answered = answered
        self._asked = trio.Event()
        # Not trio's shared limiter, or a table of slow bots could keep the journals from their threads.
        self._one_thread = trio.CapacityLimiter(1)

    def look(self) -> None:
        """Call it when the peer may have a new question."""
        if self._questions.for_bot is not None:
            self._asked.set()

    async def run(self) -> NoReturn:
        """Raises whatever the bot raises."""
        bot = await self._in_thread(self._make_bot)

        def decide(prompt: Prompt) -> Option:
            return prompt.options[bot(prompt)]

        while True:
            prompt = self._questions.for_bot
            if prompt is None:
                self._asked = trio.Event()
                await self._asked.wait()
            else:
                self._questions.take_from_bot(prompt, await self._in_thread(decide, prompt))
                self._answered()

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await trio.to_thread.run_sync(
            work, *arguments, abandon_on_cancel=True, limiter=self._one_thread
        )
