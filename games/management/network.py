"""Finding this machine's address on the home network."""

import ipaddress
import re
from collections.abc import Iterable

import ifaddr

# Bridges and tunnels, whose addresses a tablet on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "tun", "utun", "wg", "tailscale", "zt")
# Windows names an adapter by a GUID, and says what it is in its description.
_SOUNDS_VIRTUAL = re.compile(
    "virtual|vethernet|hyper-v|vmware|loopback|bluetooth|vpn|tap-|tunnel|wintun|wireguard|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


def lan_address(adapters: Iterable[ifaddr.Adapter]) -> str | None:
    """The address most likely to be the one on the Wi-Fi, if there is any but loopback."""
    ranked = []
    for adapter in adapters:
        for ip in adapter.ips:
            if ip.is_IPv4 and not ((address := ipaddress.ip_address(str(ip.ip))).is_loopback or address.is_link_local):
                is_virtual = adapter.name.lower().startswith(_VIRTUAL) or bool(
                    _SOUNDS_VIRTUAL.search(f"{adapter.nice_name} {ip.nice_name}")
                )
                ranked.append(
                    (is_virtual, not str(address).startswith("192.168."), not address.is_private, str(address))
                )
    return min(ranked)[-1] if ranked else None
