"""Every sentence that a player reads. The catalogues are `<language>/*.po`."""

from ddd_tui.text.translator import LANGUAGES, Translator, language_of

__all__ = ["LANGUAGES", "Translator", "language_of"]
