import ast
import fnmatch
import re
from string import Formatter

import pytest

from ddd_tui.engine import Fault
from ddd_tui.text import LANGUAGES
from scripts.compile_messages import TEXT, catalogue, compiled, languages


@pytest.mark.parametrize("language", languages())
def test_the_committed_catalogue_is_what_the_script_builds(language):
    assert language in LANGUAGES
    assert (TEXT / f"{language}.mo").read_bytes() == compiled(language)


def test_every_fault_has_a_message():
    messages = catalogue("en")
    assert [fault for fault in Fault if f"fault.{fault}" not in messages] == []


def forms(language):
    """Each message's key, and its one text or its plural forms."""
    messages = (message for message in catalogue(language) if message.id)
    return {
        message.id[0] if message.pluralizable else message.id: (
            message.string if message.pluralizable else (message.string,)
        )
        for message in messages
    }


def placeholders(text):
    return {name.lower() for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", [code for code in languages() if code != "en"])
def test_a_translation_has_every_message_with_the_same_placeholders(language):
    english, translated = forms("en"), forms(language)
    assert translated.keys() ^ english.keys() == set()
    for key, texts in translated.items():
        assert all(texts), key
        assert (len(texts) > 1) == (len(english[key]) > 1), key
        assert placeholders("".join(texts)) == placeholders("".join(english[key])), key


def source_strings():
    """Every string in the source; an f-string becomes a pattern."""
    for path in TEXT.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value
            elif isinstance(node, ast.JoinedStr):
                yield "".join(_or_any(part) for part in node.values)


def _or_any(part):
    return part.value if isinstance(part, ast.Constant) else "*"


def test_every_key_in_the_source_has_a_message_and_every_message_is_used():
    keys = set(forms("en"))
    keys = {re.sub(r"\.(you|other)$", "", key) if key.count(".") > 1 else key for key in keys}
    groups = "|".join({key.partition(".")[0] for key in keys})
    named = {
        text
        for text in source_strings()
        if re.fullmatch(rf"({groups})\.[a-z0-9_*]*[a-z0-9*]", text)
    }
    # Key bindings have ids of the same shape, and a few files have such names.
    source = "".join(path.read_text(encoding="utf-8") for path in TEXT.parent.rglob("*.py"))
    named -= {*re.findall(r'id="([a-z_.]+)"', source)} - keys
    named = {name for name in named if not re.search(r"\.(lock|db|sock|tcss|json|sqlite3?)$", name)}
    assert [name for name in named if not fnmatch.filter(keys, name)] == []
    chosen = ("speed.*", "theme.*", "characters.*", "language.*")  # keyed by a setting's value
    used = {key for name in (*named, *chosen) for key in fnmatch.filter(keys, name)}
    assert keys - used == set()
