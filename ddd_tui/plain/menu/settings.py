"""The settings that matter in lines of text, and a member's name, devices and data."""

from functools import partial

from ddd_tui.bus.member_requests import LINK_MINUTES
from ddd_tui.config.address import code_in
from ddd_tui.plain.asking import Action, ask_text, choose, confirm, offer
from ddd_tui.plain.menu.games import choose_level
from ddd_tui.plain.online import OnlineLines
from ddd_tui.text import LANGUAGES
from ddd_tui.text.devices import device_name, last_use, link_question, ways_to_link


async def settings(online: OnlineLines) -> None:
    while await offer(online, online.say("menu.settings"), _actions(online)):
        continue


def _actions(online: OnlineLines) -> list[tuple[str, Action]]:
    say, chosen = online.say, online.settings
    entries = (
        (f"{say('lobby.name')}: {online.lobby.me.name}", _rename),
        (say("setting.language"), _language),
        (f"{say('setting.level')}: {say(f'level.{chosen.level}')}", _level),
        (say("line.unmute" if chosen.muted else "line.mute"), _mute),
        (say("device.list"), _devices),
        (say("device.add"), _add_device),
        (say("link.enter"), _enter_code),
        (say("member.delete"), _delete_data),
    )
    return [(label, partial(action, online)) for label, action in entries]


async def _rename(online: OnlineLines) -> None:
    if name := await ask_text(online, online.say("lobby.name_about")):
        await online.lobby.rename(name)


async def _language(online: OnlineLines) -> None:
    choices = [(online.say(f"language.{code}"), code) for code in ("auto", *LANGUAGES)]
    if code := await choose(online, online.say("setting.language"), choices):
        await online.change_settings(language=code)


async def _level(online: OnlineLines) -> None:
    if level := await choose_level(online, online.say("setting.level")):
        await online.change_settings(level=level)


async def _mute(online: OnlineLines) -> None:
    await online.change_settings(muted=not online.settings.muted)


async def _devices(online: OnlineLines) -> None:
    say, devices = online.say, await online.lobby.devices()
    if not devices:
        await online.tell(say("link.needs_key"))
        return
    choices = [(f"{device_name(say, each)}. {last_use(say, each)}", each) for each in devices]
    device = await choose(online, say("line.devices"), choices)
    if device and await confirm(online, say("device.remove_ask", device=device_name(say, device))):
        await online.lobby.remove_device(device.id)


async def _add_device(online: OnlineLines) -> None:
    say, code = online.say, await online.lobby.new_link_code()
    about = say("link.code_about", name=online.lobby.me.name, count=LINK_MINUTES)
    await online.tell(code, about, *ways_to_link(say, online.address, code))


async def _enter_code(online: OnlineLines) -> None:
    if code := code_in(await ask_text(online, online.say("link.enter_about"))):
        question = link_question(online.say, await online.lobby.preview_link(code))
        if await confirm(online, question):
            await online.lobby.link(code, agreed=True)


async def _delete_data(online: OnlineLines) -> None:
    if await confirm(online, online.say("member.delete_ask", name=online.lobby.me.name)):
        await online.lobby.delete_my_data()
