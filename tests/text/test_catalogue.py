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
