"""The address rule: public addresses always, loopback and private ones by allow-list, special ones never."""

import socket
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any

Network = IPv4Network | IPv6Network


def networks(*ranges: str) -> tuple[Network, ...]:
    """Read an allow-list such as `networks("127.0.0.0/8", "10.1.2.3")`."""
    return tuple(ip_network(text.strip(), strict=False) for text in ranges)


LOOPBACK = networks("127.0.0.0/8", "::1")
LOOPBACK_AND_PRIVATE = LOOPBACK + networks("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")

# Most clouds serve their machines' credentials on a link-local address. These are the ones that do not.
_CLOUD_METADATA = networks("100.100.100.200", "168.63.129.16", "fd00:ec2::/32", "fd20:ce::254", "fd00:c1::a9fe:a9fe")
# Python counts parts of these as global, and which parts depends on its version.
_PROTOCOL_ASSIGNMENTS = networks("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")


def address_refusal(text: str, allowed_networks: Iterable[Network]) -> str | None:
    """Why this resolved address may not be called, or None if it may."""
    address = ip_address(text)
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if address.is_unspecified:
        return f"{text} is where a server listens, not where it is called. For this machine, use 127.0.0.1."
    if _is_public(address):
        return None
    if _within(address, _CLOUD_METADATA) or not _within(address, LOOPBACK_AND_PRIVATE):
        return f"{text} is a link-local, cloud metadata or other special address. These are never called."
    if _within(address, allowed_networks):
        return None
    return f"{text} is a loopback or private address. The operator must add it to the allowed networks first."


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if translated := IPv4Address(address.packed[-4:]) if address in _NAT64 else address.sixtofour:
            return _is_public(translated)
        if address not in _GLOBAL_UNICAST:
            return False
    is_special = address.is_multicast or _within(address, _CLOUD_METADATA + _PROTOCOL_ASSIGNMENTS)
    return address.is_global and not is_special


def _within(address: IPv4Address | IPv6Address, ranges: Iterable[Network]) -> bool:
    return any(address in network for network in ranges)


class AddressGuard:
    """Makes every socket, so the address that is checked is the very one connected to, whatever DNS says next."""

    def __init__(self, allowed_networks: Sequence[Network]) -> None:
        self._allowed_networks = allowed_networks
        self._refusal: str | None = None
        self._allowed_any = False

    def open_socket(self, address_info: tuple[Any, ...]) -> socket.socket:
        family, kind, protocol, _, (address, *_) = address_info
        try:
            refusal = address_refusal(address, self._allowed_networks)
        except ValueError:
            refusal = f"{address} is not a usable address."
        if refusal:
            self._refusal = refusal
            raise OSError(refusal)
        self._allowed_any = True
        return socket.socket(family, kind, protocol)

    @property
    def refusal(self) -> str | None:
        """The reason, if the rule has refused every address that the host has had."""
        return None if self._allowed_any else self._refusal
