"""Drives a stock Firefox through Marionette, its own remote protocol. Playwright needs a patched one."""

import json
import subprocess
from contextlib import contextmanager, suppress

from tests.phones.handsets import until
from tests.web.browsers import firefox

_PORT = 2828


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()
        self.version = self.do("NewSession")["capabilities"]["browserVersion"]

    def do(self, command, **parameters):
        data = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(data), data))
        self._stream.flush()
        _, _, error, result = self._read()
        assert error is None, error
        return result

    def run(self, script, *arguments):
        return self.do("ExecuteScript", script=script, args=arguments)["value"]

    def all(self, selector):
        found = self.do("FindElements", using="css selector", value=selector)
        return [next(iter(each.values())) for each in found]

    def click(self, selector):
        """It waits until there is one, and no shield against double clicks is in the way."""
        element = until(lambda: not self.all(".click-shield") and self.all(selector))[0]
        self.do("ElementClick", id=element)

    def _read(self):
        digits = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(digits)))


@contextmanager
def firefox_on(machine, profile):
    def connect():
        with suppress(ConnectionRefusedError):
            return machine.connect(_PORT)

    profile.mkdir()
    (profile / "user.js").write_text('user_pref("ui.prefersReducedMotion", 1);\n')
    command = [*machine.prefix, firefox(), "--headless", "--marionette", "--profile", profile]
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, env={"HOME": profile, "PATH": "/usr/sbin:/usr/bin"}, **quiet) as process:
        try:
            with until(connect) as connection, connection.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
