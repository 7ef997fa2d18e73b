"""The page's HTML, in the browser's language. Nothing of a request is ever put into it."""

from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from ddd_tui.bus.problems import Problem
from ddd_tui.config.limits import Limits
from ddd_tui.text import Translator, language_of
from ddd_tui.web import static_files

_GAME, _REFUSAL = (
    Template((Path(__file__).with_name("templates") / name).read_text(encoding="utf-8"))
    for name in ("game.html", "refusal.html")
)


def translator_for(accept_language: str) -> Translator:
    """Browsers list their languages with the favourite first, as `LANGUAGE` does."""
    wanted = ":".join(item.strip() for item in accept_language.split(","))
    return Translator(language_of({"LANGUAGE": wanted}))


def game(say: Translator, url: str, limits: Limits, *, invited: bool) -> web.Response:
    """`url` is the server's: a chat app wants the whole address of the preview's picture."""
    words = {
        "url": url,
        "columns": str(limits.max_columns),
        "rows": str(limits.max_rows),
        "description": say("web.invitation" if invited else "web.description"),
        "connecting": say("web.connecting"),
        "reconnecting": say("web.reconnecting"),
        "needs_script": say("web.needs_script"),
        "come_back": say("web.come_back"),
        "type_here": say("web.type_here"),
        "enter": say("web.enter"),
        "copy": say("web.copy"),
        "copied": say("web.copied"),
        "close": say("web.close"),
    }
    return _filled(_GAME, say, words, 200)


def refusal(say: Translator, why: Problem, url: str, *, status: int) -> web.Response:
    """Says why there is no game at this address, and leads to the one at `url`."""
    words = {"url": url, "reason": say.problem(why), "to_game": say("web.to_game")}
    return _filled(_REFUSAL, say, words, status)


def _filled(template: Template, say: Translator, words: dict[str, str], code: int) -> web.Response:
    escaped = {name: escape(text) for name, text in words.items()}
    html = template.substitute(escaped, language=say.language, static=static_files.prefix())
    headers = {"Cache-Control": "no-store"}  # it comes with a cookie, and in one language
    return web.Response(text=html, content_type="text/html", status=code, headers=headers)
