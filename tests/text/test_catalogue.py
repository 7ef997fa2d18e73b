import re
from string import Formatter

import pytest

from ddd_tui.engine import Fault
from ddd_tui.text import LANGUAGES
from scripts.compile_messages import TEXT, catalogue, compiled, languages
from tests.support.message_keys import asked_for, undeclared_templates


@pytest.mark.parametrize("language", languages())
def test_the_messages_have_been_compiled_since_they_last_changed(language):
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


def groups(keys):
    return {key.partition(".")[0] for key in keys}


def needed(keys):
    """The messages that the source needs. `Narrator.about` needs two for its key.

    Any of them may have a twin for browsers.
    """
    messages = set()
    for key in asked_for(groups(keys)):
        personal = {f"{key}.you", f"{key}.other"}
        messages |= personal if key not in keys and personal & keys else {key}
    return messages | ({f"{key}.web" for key in messages} & keys)


def test_every_f_string_that_builds_a_key_has_its_values_declared():
    undeclared = undeclared_templates(groups(forms("en")))
    assert undeclared == set(), "add these to `families` in tests/support/message_keys.py"


def test_every_key_in_the_source_has_a_message():
    keys = set(forms("en"))
    file_name = re.compile(r"\.(lock|db|sock|tcss|html|json|sqlite3?)$")  # these look like keys
    assert [key for key in needed(keys) - keys if not file_name.search(key)] == []


def test_every_message_is_used():
    keys = set(forms("en"))
    assert keys - needed(keys) == set()


def test_an_unused_message_is_reported_in_every_group():
    keys = set(forms("en"))
    # "yes" is a string in the source, and the other tails fit the f-strings of some groups.
    tails = ("unused", "yes", "unused_about", "title_unused", "place_4", "unused.you")
    planted = {f"{group}.{tail}" for group in groups(keys) for tail in tails} - keys
    planted |= {f"{key}_unused" for key in keys} | {f"{key}.you" for key in keys}
    assert groups(planted) == groups(keys)
    assert (keys | planted) - needed(keys | planted) == planted
