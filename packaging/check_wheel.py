"""Builds the wheel, installs it read-only outside the checkout, and runs the main job there.

python packaging/check_wheel.py

The dependencies are borrowed from the running environment, so nothing is downloaded.
"""

import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

from trial import Trial, read_only, require

ROOT = Path(__file__).resolve().parents[1]
DIALOGS = """
from PySide6.QtGui import QImage
from stemmagui.gui.about import AboutDialog
from stemmagui.gui.application import make_application
from stemmagui.gui.help import HelpWindow
from stemmagui.gui.window import MainWindow
from stemmagui.runtime.files import bundled

application = make_application()
window = MainWindow()
window.show()
assert not QImage(str(bundled("resources/icon.png"))).isNull()
assert HelpWindow(window).page.toPlainText()
assert "The StemmaGUI developers" in AboutDialog(window).licence.toPlainText()
assert not QImage(str(bundled("resources/icons/save.svg"))).isNull()
print(bundled("docs"))
"""


def module(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, stdout=subprocess.PIPE)


def check(scratch: Path) -> None:
    module("build", "--wheel", "--no-isolation", "--outdir", scratch, ROOT)
    wheel, install = next(scratch.glob("*.whl")), scratch / "install"
    venv.create(install, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": str(install), "platbase": str(install)})
    scripts, site = Path(paths["scripts"]), Path(paths["purelib"])
    module("pip", "--python", install, "install", "--no-deps", "--no-index", wheel)
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    trial = Trial(scripts / "stemmagui", site / "stemmagui", scratch / "home")
    with read_only(install):
        trial.main_job()
        docs = trial.run(scripts / "python", "-X", "utf8", "-c", DIALOGS).decode().strip()
    require(Path(docs).is_relative_to(install), f"the manual came from {docs}")
    print(f"{wheel.name} works from a read-only install.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder).resolve())
