"""Why a connection could not be made, and what the player can do about it."""

import errno
import socket
import sys
from collections.abc import Iterable
from enum import Enum

from p2parena.net.transport.link import LinkLostError


class Cause(Enum):
    """A cause and its advice. Where several addresses fail, the earliest here says the most."""

    REFUSED = (
        "nothing listens there",
        "Check the address, that the table is still open, "
        "and that the host's firewall lets TCP port {port} in.",
    )
    FORBIDDEN = (
        "this machine does not permit the connection",
        "Let p2parena through this machine's firewall, VPN or security software.",
    )
    SILENT = (
        "it does not answer",
        "Check the address, that you are both on the same network, "
        "and that the host's firewall lets TCP port {port} in.",
    )
    NO_ROUTE = (
        "there is no route to that machine",
        "Check the address, that the host is awake and on this network, "
        "and that its firewall lets TCP port {port} in.",
    )
    NO_NETWORK = (
        "this machine is on no network that leads there",
        "Check the address, and this machine's Wi-Fi or cable.",
    )
    NETWORK_DOWN = ("this machine's network is down", "Check its Wi-Fi or cable.")
    UNKNOWN_NAME = (
        "that name cannot be looked up",
        "Check its spelling, or use the address that the host's screen shows.",
    )


# On Windows, `errno` gives these names the numbers that sockets use. Only "forbidden" needs its own.
_WSAEACCES = 10013
_CAUSES = {
    errno.ECONNREFUSED: Cause.REFUSED,
    errno.EACCES: Cause.FORBIDDEN,
    errno.EPERM: Cause.FORBIDDEN,
    _WSAEACCES: Cause.FORBIDDEN,
    errno.ETIMEDOUT: Cause.SILENT,
    errno.EHOSTUNREACH: Cause.NO_ROUTE,
    errno.EHOSTDOWN: Cause.NO_ROUTE,
    errno.ENETUNREACH: Cause.NO_NETWORK,
    errno.EADDRNOTAVAIL: Cause.NO_NETWORK,
    errno.EAFNOSUPPORT: Cause.NO_NETWORK,
    errno.ENETDOWN: Cause.NETWORK_DOWN,
}


class ConnectError(LinkLostError):
    """No address took the connection. The message is the cause, and `advice` is whole sentences or empty."""

    def __init__(self, cause: str, advice: str, *, is_refusal: bool = False) -> None:
        super().__init__(cause)
        self.advice = advice
        self.is_refusal = is_refusal
        """Whether the machine answered that nothing listens there."""


def local_network_hint() -> str:
    """For a Mac, a sentence and a space. Nothing tells a program that this permission was denied."""
    if sys.platform == "darwin":
        return (
            "From macOS 15 on, the app that runs p2parena needs permission: "
            "see System Settings > Privacy & Security > Local Network. "
        )
    return ""


def connect_error(errors: Iterable[BaseException], port: int) -> ConnectError:
    """What best explains the failures at all of a peer's addresses."""
    failures = [each for error in errors for each in _underlying(error)]
    causes = {_cause_of(failure) for failure in failures}
    for cause in Cause:
        if cause in causes:
            words, advice = cause.value
            # A denied permission looks like a missing route.
            hint = local_network_hint() if cause in (Cause.NO_ROUTE, Cause.FORBIDDEN) else ""
            return ConnectError(words, hint + advice.format(port=port), is_refusal=cause is Cause.REFUSED)
    return ConnectError(reason(failures[0]), "")


def reason(error: BaseException) -> str:
    """The system's own words."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error).rstrip(".") or type(error).__name__


def _underlying(error: BaseException) -> Iterable[BaseException]:
    """trio reports a failed connection with no errno, and gives the real errors as its cause."""
    if isinstance(error.__cause__, BaseExceptionGroup):
        return error.__cause__.exceptions
    return [error]


def _cause_of(error: BaseException) -> Cause | None:
    if isinstance(error, socket.gaierror | UnicodeError):
        return Cause.UNKNOWN_NAME
    if isinstance(error, TimeoutError):
        return Cause.SILENT
    if isinstance(error, OSError) and error.errno is not None:
        return _CAUSES.get(error.errno)
    return None
