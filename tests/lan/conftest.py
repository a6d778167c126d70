"""A LAN of network namespaces on one switch, with no default route and no DNS."""

import ctypes
import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.processes import PATIENCE_SECONDS


class Host:
    def __init__(self, lan, number):
        self.namespace = lan.add_namespace(f"h{number}")
        self.prefix = ("ip", "netns", "exec", self.namespace)
        port = f"port{number}"
        lan.switch("link", "add", port, "type", "veth", "peer", "name", "eth0", "netns", self.namespace)
        lan.switch("link", "set", port, "master", "bridge0", "up")
        self.do("ip", "link", "set", "lo", "up")
        self.do("ip", "link", "set", "eth0", "up")
        self.move_to(number + 1)

    @property
    def options(self):
        """For `start` and `cli`: inside its namespace, a peer may use every interface."""
        return {"prefix": self.prefix, "env": {"P2PARENA_BIND": ""}}

    def do(self, *command, typed=None):
        return subprocess.run(
            [*self.prefix, *command], input=typed, check=True, capture_output=True, text=True
        ).stdout

    def processes(self):
        listed = subprocess.run(["ip", "netns", "pids", self.namespace], check=True, capture_output=True)
        return [int(pid) for pid in listed.stdout.split()]

    def connect(self, port):
        """A socket to this machine's own loopback address. Only the thread that makes it enters."""

        def from_inside():
            with Path("/run/netns", self.namespace).open("rb") as namespace:
                assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
            return socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(from_inside).result()

    def move_to(self, number):
        self.do("ip", "-4", "address", "flush", "dev", "eth0")
        self.do("ip", "address", "add", f"10.77.0.{number}/24", "dev", "eth0")

    def firewall(self, incoming="", outgoing=""):
        chains = (
            f"chain {hook} {{ type filter hook {hook} priority 0; {rule}\n}}"
            for hook, rule in (("input", incoming), ("output", outgoing))
        )
        self.do("nft", "-f", "-", typed="flush ruleset\ntable inet wall {\n" + "\n".join(chains) + "\n}\n")


class Lan:
    def __init__(self):
        self.namespaces = []
        self._name = f"p2pa-{os.urandom(4).hex()}"

    def add_namespace(self, suffix):
        name = f"{self._name}-{suffix}"
        subprocess.run(["ip", "netns", "add", name], check=True, capture_output=True)
        self.namespaces.append(name)
        return name

    def switch(self, *arguments):
        subprocess.run(["ip", "-n", self.namespaces[0], *arguments], check=True, capture_output=True)

    def hosts(self, count):
        return [Host(self, number) for number in range(count)]


@pytest.fixture
def lan():
    unable = pytest.fail if os.environ.get("CI") else pytest.skip
    if not (shutil.which("ip") and shutil.which("nft")):
        unable("needs Linux with iproute2 and nftables")
    lan = Lan()
    try:
        try:
            lan.add_namespace("switch")
            lan.switch("link", "add", "bridge0", "up", "type", "bridge", "mcast_snooping", "0")
        except subprocess.CalledProcessError as error:
            unable(f"cannot make network namespaces here: {error.stderr.decode().strip()}")
        yield lan
    finally:
        for name in lan.namespaces:
            subprocess.run(["ip", "netns", "delete", name], check=False)
