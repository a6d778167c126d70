"""The signals that ask a seat to leave: Ctrl-C, a termination, and the closing of its window."""

import signal
import sys
import time
from functools import cache

_CTRL_CLOSE_EVENT = 2
_LONGER_THAN_WINDOWS_WAITS_SECONDS = 30


def leaving_signals() -> list[signal.Signals]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        numbers.append(signal.SIGHUP)
    return numbers


@cache
def catch_the_closing_of_the_console() -> object:
    """On Windows, make that raise SIGBREAK and leave a few seconds to obey it.

    The cache keeps the handler alive for as long as Windows may call it.
    """
    handler = None
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        def handle(event: int) -> bool:
            if event != _CTRL_CLOSE_EVENT:
                return False
            signal.raise_signal(signal.SIGBREAK)
            # This has a thread of its own, and Windows ends the process as soon as it returns.
            time.sleep(_LONGER_THAN_WINDOWS_WAITS_SECONDS)
            return True

        handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler
