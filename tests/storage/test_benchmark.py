import subprocess
import sys
from pathlib import Path


def test_the_benchmarks_made_up_database_fits_the_schema(tmp_path):
    path = tmp_path / "server.sqlite3"
    code = f"from scripts.bench_database import *; build(Path({str(path)!r}), 20, 50)"
    code += f"; from scripts.bench_slow import *; add_slow_games(Path({str(path)!r}), 50, 20)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)
    assert path.stat().st_size
