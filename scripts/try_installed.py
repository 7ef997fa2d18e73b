"""Play with an installed `ddd-tui`, away from the checkout: the wheel must lack nothing."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.pseudo_terminal import in_a_terminal


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        os.environ |= {"DDD_TUI_HOME": home, "LANGUAGE": "en"}
        game = [program, "play", "--plain", "--level", "expert", "--lang", "hu"]
        played = subprocess.run(game, input="1\n" * 500, text=True, capture_output=True, check=True)
        assert not played.stderr, played.stderr  # where missing data would be named
        (record,) = Path(home).glob("games/*.ddd")
        subprocess.run([program, "review", record], check=True)
        with in_a_terminal([program]) as terminal:
            terminal.until("Quick game")
            terminal.type(b"g")
            terminal.until("FINISH")
            terminal.type(b"\x03")
            assert terminal.ended() == 0
        os.chdir(Path(home).parent)


if __name__ == "__main__":
    main(sys.argv[1])
