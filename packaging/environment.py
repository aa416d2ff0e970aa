"""Makes `.venv` ready, and does nothing if it already is. Needs only Python itself."""

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each library that Qt needs on Linux, and its package in Debian and Ubuntu.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def prepare(testing: bool) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("StemmaGUI needs Python 3.11 or later.")
    if sys.platform == "linux":
        _install_system_packages(testing)
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / ("ready-to-test" if testing else "ready-to-run")
    if stamp.exists() and stamp.read_text("ascii") == wanted:
        return
    print("Installing what StemmaGUI needs into .venv. This is done once.", file=sys.stderr)
    if not PYTHON.with_name("pip.exe" if os.name == "nt" else "pip").exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "--editable", ".[dev]" if testing else "."], cwd=ROOT):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(wanted, "ascii")


def _install_system_packages(testing: bool) -> None:
    absent = [library for library in QT_LIBRARIES if not _loads(library)]
    packages = [QT_LIBRARIES[library] for library in absent]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        packages += ["fonts-liberation", "fonts-noto-core"]
    if testing and not shutil.which("Xvfb"):
        packages.append("xvfb")
    if not packages:
        return
    if not shutil.which("apt-get"):
        if absent and shutil.which("dnf"):
            line = shlex.join(["sudo", "dnf", "install", *(f"{name}()(64bit)" for name in absent)])
            sys.exit(f"Qt needs some system libraries. Run this, then try again:\n\n  {line}")
        print(
            f"Qt may need these from your system: {' '.join(absent or packages)}", file=sys.stderr
        )
        return
    line = f"apt-get update && apt-get install -y --no-install-recommends {' '.join(packages)}"
    permitted = ["sh", "-c"] if os.geteuid() == 0 else ["sudo", "-n", "sh", "-c"]
    quietly = f"export DEBIAN_FRONTEND=noninteractive; ({line}) >/dev/null"
    if not shutil.which(permitted[0]) or subprocess.call([*permitted, quietly]):
        print(f"Some system packages are needed. Run:\n\n  sudo sh -c '{line}'\n", file=sys.stderr)
        if absent:
            sys.exit(1)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
