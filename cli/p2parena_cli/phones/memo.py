"""What is saved with the owner's game, so that `resume` brings the phones back too."""

import json
from dataclasses import asdict, dataclass

MEMO_VERSION = 1


@dataclass(frozen=True, slots=True)
class KnownPhone:
    """A phone that has been let in."""

    name: str
    watching: bool
    digest: str
    """Of its secret, which only the phone keeps."""


@dataclass(frozen=True, slots=True)
class Memo:
    """The phones' port, the token in the QR code if that is on show, and the phones."""

    port: int
    token: str | None
    phones: tuple[KnownPhone, ...]

    def to_text(self) -> str:
        return json.dumps({"phones_version": MEMO_VERSION, **asdict(self)})

    @classmethod
    def from_text(cls, text: str) -> "Memo | None":
        """None unless it is one. A phone can then ask for its seat again, by name."""
        try:
            stored = json.loads(text)
            phones = tuple(
                KnownPhone(str(each["name"]), each["watching"] is True, str(each["digest"]))
                for each in stored["phones"]
            )
            port, token = int(stored["port"]), stored["token"] and str(stored["token"])
            return cls(port, token, phones) if stored["phones_version"] == MEMO_VERSION else None
        except (ValueError, TypeError, KeyError):
            return None
