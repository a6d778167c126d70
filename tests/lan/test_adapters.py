"""Which addresses a host shows, and what a real network's failures are called."""

import sys

import pytest


def add_adapter(host, name, address, *, up=True, plugged_in=True):
    host.do("ip", "link", "add", name, "type", "veth", "peer", "name", f"p{name}")
    host.do("ip", "address", "add", address, "dev", name)
    host.do("ip", "link", "set", name, "up" if up else "down")
    host.do("ip", "link", "set", f"p{name}", "up" if plugged_in else "down")


def test_only_usable_addresses_are_shown_and_the_likeliest_first(lan):
    (host,) = lan.hosts(1)
    add_adapter(host, "eth1", "192.168.1.5/24", up=False)
    add_adapter(host, "eth2", "192.168.2.5/24", plugged_in=False)
    add_adapter(host, "eth3", "169.254.7.7/16")
    add_adapter(host, "docker0", "172.17.0.1/16")
    add_adapter(host, "tun0", "10.8.0.2/24")
    add_adapter(host, "eth4", "198.51.100.5/24")
    add_adapter(host, "wlan0", "192.168.3.5/24")
    host.do("ip", "address", "add", "fd00::5/64", "dev", "eth0", "nodad")

    def shown():
        script = "from p2parena.net.transport.binding import Binding; print(*Binding(None).hosts())"
        return host.do(sys.executable, "-c", script).split()

    host.do("ip", "route", "add", "default", "via", "192.168.3.1")
    rest = ["198.51.100.5", "fd00::5", "172.17.0.1", "10.8.0.2", "169.254.7.7"]
    assert shown() == ["192.168.3.5", "10.77.0.1", *rest]
    host.do("ip", "route", "replace", "default", "dev", "tun0")
    assert set(shown()[:2]) == {"192.168.3.5", "10.77.0.1"}


@pytest.mark.parametrize(
    ("route", "address", "words"),
    [
        (None, "10.77.0.1:9", "nothing listens there"),
        (None, "10.78.0.1:9", "on no network that leads there"),
        ("unreachable", "10.78.0.1:9", "no route"),
        ("prohibit", "10.78.0.1:9", "does not permit"),
    ],
)
def test_a_failed_connection_gives_its_cause(lan, cli, start, route, address, words):
    (guest,) = lan.hosts(1)
    if route:
        guest.do("ip", "route", "add", route, "10.78.0.0/24")
    code = start("host", "--players", 2, "--ui", "json").expect("lobby")["code"]
    assert words in cli("join", code, "--address", address, **guest.options).stderr
