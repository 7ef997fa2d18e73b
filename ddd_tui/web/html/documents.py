"""The HTML document round a page: its title, its preview for chat apps, and its style."""

from markupsafe import Markup

from ddd_tui.bus.problems import Problem
from ddd_tui.pages.user import User
from ddd_tui.text import Translator
from ddd_tui.web import static_files
from ddd_tui.web.html.parts import render
from ddd_tui.web.html.screen import root_of, titled

_PREVIEWS = {"join": "web.invitation", "table": "web.invitation", "night": "web.night"}
"""By the first word of an address."""


def page(user: User, word: str, body: Markup, title: str, *, is_live: bool = True) -> str:
    preview = user.say(_PREVIEWS.get(word, "web.description"))
    files = (user.server.address.url or "", static_files.prefix(), static_files.style_sheet())
    head = (root_of(user), title, preview, is_live)
    return render(user.say, ("document.document", *head, *files, body))


def connecting(user: User, word: str) -> str:
    card = render(user.say, ("document.card", user.say("web.connecting")))
    return page(user, word, card, titled(user.say("night.title") if word == "night" else ""))


def refusal(user: User, why: Problem, home: str) -> str:
    card = ("document.card", user.say.problem(why), user.say("web.to_game"), home)
    return page(user, "", render(user.say, card), titled(""), is_live=False)


def ending(say: Translator, why: str) -> Markup:
    """In place of a page whose session is over. Its link loads the same address again."""
    return render(say, ("document.card", why, say("web.come_back"), ""))
