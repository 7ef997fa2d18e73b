"""A member's devices and link codes in words, for the screens and the line mode alike."""

from datetime import datetime

from ddd_tui.bus.identity import is_browser
from ddd_tui.bus.member_requests import DeviceView, LinkOffer
from ddd_tui.config.address import ServerAddress
from ddd_tui.text.translator import Translator

_OF_A_FINGERPRINT = 15  # enough to find it in what `ssh-keygen -l` prints


def device_name(say: Translator, device: DeviceView) -> str:
    if is_browser(device.id):
        return device.label or say("device.browser")
    return say("device.key", fingerprint=device.id[:_OF_A_FINGERPRINT])


def last_use(say: Translator, device: DeviceView) -> str:
    if device.current:
        return say("device.in_use")
    return say("device.seen", when=f"{datetime.fromtimestamp(device.seen):%Y-%m-%d %H:%M}")


def ways_to_link(say: Translator, address: ServerAddress, code: str) -> list[str]:
    link = address.link("link", code)
    by_ssh = say("link.by_ssh", command=address.command("link", code))
    return [say("link.by_browser", link=link), by_ssh] if link else [by_ssh]


def link_question(say: Translator, offer: LinkOffer) -> str:
    """What saying yes would do, to the device and to any games that it has."""
    question = say("link.ask", name=offer.name) if offer.name else say("link.ask_new")
    if not offer.own_name:
        return question
    key = "link.games_move" if offer.merges else "link.games_stay"
    return f"{question} {say(key, name=offer.name, own=offer.own_name, count=offer.own_games)}"
