"""The rule is tested as a function. Nothing here opens a connection or looks up a name."""

from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.runner.addresses import LOOPBACK, LOOPBACK_AND_PRIVATE, address_refusal, networks

EVERYTHING = networks("0.0.0.0/0", "::/0")


@pytest.mark.parametrize(
    "address",
    [
        *("169.254.169.254", "169.254.170.2", "fe80::1", "fe80::1%eth0", "fec0::1"),
        *("100.100.100.200", "168.63.129.16", "192.0.0.192", "fd00:ec2::254", "fd20:ce::254"),
        *("::ffff:169.254.169.254", "64:ff9b::a9fe:a9fe", "2002:a9fe:a9fe::1", "::a9fe:a9fe", "64:ff9b:1::a9fe:a9fe"),
        *("64:ff9b::7f00:1", "2002:a00:1::", "::ffff:0:a9fe:a9fe", "2001:0:a9fe:a9fe::", "64:ff9b::a83f:8110"),
        *("0.0.0.0", "::", "0.1.2.3", "224.0.0.1", "ff02::1", "255.255.255.255", "240.0.0.1", "198.18.0.1"),
    ],
)
def test_special_addresses_are_refused_whatever_the_allow_list_says(address):
    assert address_refusal(address, EVERYTHING)


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "::1", "::ffff:127.0.0.1", "10.1.2.3", "172.31.0.1", "192.168.1.1", "100.64.0.1", "fd12::1"],
)
def test_loopback_and_private_addresses_need_the_allow_list(address):
    assert "allowed networks" in address_refusal(address, ())
    assert address_refusal(address, LOOPBACK_AND_PRIVATE) is None


def test_the_allow_list_opens_only_its_own_networks():
    assert address_refusal("10.1.2.3", networks("10.1.2.0/24")) is None
    assert address_refusal("10.1.3.3", networks("10.1.2.0/24"))
    assert address_refusal("10.1.2.3", LOOPBACK)


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_public_addresses_are_allowed(address):
    assert address_refusal(address, ()) is None


@given(st.ip_addresses(v=4))
def test_no_ipv6_spelling_opens_what_the_ipv4_address_does_not(address):
    spellings = [f"::ffff:{address}", f"64:ff9b::{address}", str(IPv6Address(0x2002 << 112 | int(address) << 80))]
    assert {bool(address_refusal(text, ())) for text in spellings} == {bool(address_refusal(str(address), ()))}
