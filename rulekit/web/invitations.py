"""Where other devices find this server, and the QR code that takes them there."""

import io
from ipaddress import IPv4Address

import ifaddr
import segno

EVERYWHERE = ("0.0.0.0", "::")


def network_addresses(listening: str, port: int) -> list[str]:
    """For a host whose own page is at localhost, which is of no use to a guest."""
    if listening != EVERYWHERE[0]:
        return []
    found = (given.ip for adapter in ifaddr.get_adapters() for given in adapter.ips)
    numbers = dict.fromkeys(IPv4Address(ip) for ip in found if isinstance(ip, str))
    usable = [number for number in numbers if not (number.is_loopback or number.is_link_local)]
    # Homes have 192.168 more often than containers and tunnels do.
    usable.sort(key=lambda number: not str(number).startswith("192.168."))
    return [f"http://{number}:{port}" for number in usable]


def qr_code(link: str) -> bytes:
    """As SVG, with the white margin that a camera needs."""
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()
