"""Compile each language's `.po` files into the one `.mo` file that the program reads."""

from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

TEXT = Path(__file__).parents[1] / "ddd_tui" / "text"


def languages() -> list[str]:
    return sorted({path.parent.name for path in TEXT.glob("*/*.po")})


def catalogue(language: str) -> Catalog:
    # A fixed date, so that the same messages always compile to the same bytes.
    merged = Catalog(locale=language, fuzzy=False, creation_date=datetime(2026, 1, 1, tzinfo=UTC))
    for path in sorted((TEXT / language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=language, abort_invalid=True):
                if message.id and message.id in merged:
                    raise SystemExit(f"{path}: {message.id} is already defined")
                if message.id:
                    merged.add(message.id, message.string)
    return merged


def compiled(language: str) -> bytes:
    output = BytesIO()
    write_mo(output, catalogue(language))
    return output.getvalue()


if __name__ == "__main__":
    for code in languages():
        (TEXT / f"{code}.mo").write_bytes(compiled(code))
