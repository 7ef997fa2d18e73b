"""Play with an installed `ddd-tui`, away from the checkout: the wheel must lack nothing."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.support.pseudo_terminal import in_a_terminal

STATIC = Path(__file__).resolve().parents[1] / "ddd_tui" / "web" / "static"


def fetch_the_page(program: str) -> None:
    """And with it every file that the checkout has for it."""
    fetch = build_opener(ProxyHandler({})).open
    command = [program, "serve", "--port", "0", "--web-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search("http\\S+", line)))
            prefix = re.search(r"/static/\w+", fetch(url).read().decode())[0]
            for path in STATIC.rglob("*.*"):
                if path.suffix != ".css":  # which is in the page
                    served = fetch(f"{url}{prefix}/{path.relative_to(STATIC).as_posix()}").read()
                    assert served == path.read_bytes(), path
        finally:
            server.terminate()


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
        fetch_the_page(program)
        os.chdir(Path(home).parent)


if __name__ == "__main__":
    main(sys.argv[1])
