"""Every error that the library raises, split by what the caller can do about it."""


class ArenaError(Exception):
    """Base of all errors. `code` is stable and meant for programs; the message is for people."""

    code = "error"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code


class InputError(ArenaError):
    """An argument, ruleset or deck list is wrong."""

    code = "bad-input"


class AnswerError(ArenaError):
    """An answer or chat line was not accepted. An open question stays open."""

    code = "bad-option"


class ProtocolError(ArenaError):
    """Bytes from a peer or a transcript are malformed, forged or against the rules."""

    code = "protocol"


class TranscriptError(ArenaError):
    """A transcript cannot be read (`unreadable`) or does not hold (`invalid`)."""

    code = "unreadable"


class TableError(ArenaError):
    """A table could not be opened, found, joined or resumed."""

    code = "table"

    def __init__(self, message: str, code: str | None = None, *, advice: str = "") -> None:
        super().__init__(f"{message} {advice}" if advice else message, code)
        self.cause = message
        """The message without any advice about `--address`, for a front end that has no such flag."""


class StorageError(ArenaError):
    """A key, journal or transcript could not be read or written."""

    code = "storage"
