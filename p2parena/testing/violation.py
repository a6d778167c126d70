"""How the test tools fail."""


class Violation(AssertionError):
    """A guarantee was broken. The message starts with which."""


def demand(condition: object, guarantee: str, detail: str) -> None:
    if not condition:
        raise Violation(f"{guarantee}: {detail}")
