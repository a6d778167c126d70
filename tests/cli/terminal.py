"""Runs the command on a pseudo-terminal of 80 by 24."""

import os
import signal
from contextlib import suppress


class Tty:
    def __init__(self, start, *arguments, streams=("stdin", "stdout"), **options):
        import termios

        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self._unread = b""
        env = {"TERM": "xterm", "NO_COLOR": "1", "LINES": "24", **options.pop("env", {})}
        self.running = start(*arguments, **dict.fromkeys(streams, theirs), env=env, **options)
        self._name = os.ttyname(theirs)
        os.close(theirs)

    def read_until(self, words):
        while words.encode() not in self._unread:
            chunk = os.read(self._ours, 65536)
            assert chunk, self._unread
            self._unread += chunk
        text, _, self._unread = self._unread.partition(words.encode())
        return text.decode()

    def read_all(self):
        # Linux reports the other end's closing as an error.
        with suppress(OSError):
            while chunk := os.read(self._ours, 65536):
                self._unread += chunk
        return self._unread.decode()

    def type(self, text):
        os.write(self._ours, text.encode())

    def press_ctrl_c(self):
        self.running.process.send_signal(signal.SIGINT)

    def pause(self):
        """As Ctrl-S does, but before this returns."""
        import termios

        theirs = os.open(self._name, os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(theirs, termios.TCOOFF)
        os.close(theirs)

    def close(self):
        """Hang up."""
        if self._ours is not None:
            os.close(self._ours)
            self._ours = None
