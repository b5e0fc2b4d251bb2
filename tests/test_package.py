import subprocess
import sys
import zipfile
from pathlib import Path

from neuevent.storage import SHIPPED

ROOT = Path(__file__).parents[1]


def test_the_wheel_predicts_and_finds_its_configs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    script = (
        "import neuevent; from neuevent.model.config import PACKAGED, load_config;"
        "load_config('linear'); print(PACKAGED, *neuevent.load()('TRAF2 binds to CD40.').events)"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    configs = tmp_path.resolve() / "neuevent" / "configs"
    assert result.stdout == f"{configs} Binding(Theme TRAF2, Theme CD40)\n", result.stderr


def test_the_shipped_weights_are_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 25_000_000
