"""This machine's addresses, in the order in which a friend should try them."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_LAN_RANGES = [ip_network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")]
# No system says what an adapter is for, so these go by the usual names. A wrong guess only changes the order.
_VPN = re.compile(r"^(u?tun|tap|wg|zt|ipsec|feth)|vpn|tailscale|wireguard|zerotier|nordlynx|hamachi", re.I)
_BRIDGE = re.compile(
    r"^(docker|podman|br-|bridge|virbr|lx[cd]br|cni|veth|vmnet|vbox)|vmware|virtualbox", re.I
)
# Set aside for documentation, so only a default route leads to them.
_ELSEWHERE = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8::1"}


def usable_hosts() -> list[str]:
    """The addresses of the adapters that are up and connected, the likeliest first."""
    import psutil

    down = _adapters_down()
    routed = {_source_of_default_route(family) for family in _ELSEWHERE}
    ranks = {}
    for adapter, addresses in psutil.net_if_addrs().items():
        # On Linux, eth0:1 is a label for another address of eth0.
        if adapter in down or adapter.partition(":")[0] in down:
            continue
        for each in addresses:
            if each.family not in _ELSEWHERE:
                continue
            ip = ip_address(each.address.partition("%")[0])
            # A link-local IPv6 address means nothing to a friend without their own adapter's name.
            if not ip.is_loopback and not ip.is_unspecified and not (ip.version == 6 and ip.is_link_local):
                ranks[str(ip)] = _rank(adapter, ip, str(ip) in routed)
    return sorted(ranks, key=ranks.__getitem__)


def _rank(adapter: str, ip: IPv4Address | IPv6Address, has_default_route: bool) -> tuple[int, ...]:
    # A VPN often takes the default route. A bridge that has it is this machine's real way onto the LAN.
    virtual = bool(_VPN.search(adapter) or (_BRIDGE.search(adapter) and not has_default_route))
    on_a_lan = any(ip in network for network in _LAN_RANGES)
    return (ip.is_link_local, virtual, ip.version, not has_default_route, not on_a_lan)


def _adapters_down() -> set[str]:
    import psutil

    try:
        return {adapter for adapter, state in psutil.net_if_stats().items() if not state.isup}
    except OSError:
        # Some sandboxes will not say.
        return set()


def _source_of_default_route(family: socket.AddressFamily) -> str | None:
    """Connecting a UDP socket looks up the route, and sends nothing."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((_ELSEWHERE[family], 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None
