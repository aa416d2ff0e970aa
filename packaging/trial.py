"""Puts an installed StemmaGUI to work, away from the checkout and unable to write to itself."""

import json
import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {failure}")


@contextmanager
def read_only(folder: Path) -> Iterator[None]:
    paths = {folder, *folder.rglob("*")}
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in paths if not path.is_symlink()}
    try:
        for path, mode in modes.items():
            path.chmod(mode & ~0o222)
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
    require(paths == {folder, *folder.rglob("*")}, "the read-only install was written to")


class Trial:
    """A new user, with an empty home and nothing on the PATH."""

    def __init__(self, program: Path, package: Path, home: Path) -> None:
        self.program, self.package, self.home = program, package, home
        home.mkdir()
        # The superuser ignores permissions, unless it gives up that right.
        setpriv = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("setpriv")
        self._prefix = [setpriv, "--bounding-set=-dac_override"] if setpriv else []
        self._environment = {
            **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PATH"), str(home)),
            **{name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ},
            "QT_QPA_PLATFORM": "offscreen",
        }

    def run(self, *command: object) -> bytes:
        words = [*self._prefix, *map(str, command)]
        done = subprocess.run(words, cwd=self.home, env=self._environment, capture_output=True)
        require(not done.returncode, f"{' '.join(words)}\n{done.stderr.decode(errors='replace')}")
        return done.stdout

    def command(self, *arguments: object) -> bytes:
        return self.run(self.program, *arguments)

    def main_job(self) -> None:
        """From the example to a scored and exported stemma, with the kernels cached for later."""
        look = "icon.png", "window.qss", "icons/save.svg", "fonts/GentiumBookPlus-Regular.ttf"
        for name in (*(f"resources/{name}" for name in look), "docs/install.md"):
            require((self.package / name).is_file(), f"{name} is missing")
        example = self.package / "resources/example"
        outputs = [f"example.{suffix}" for suffix in ("svg", "pdf", "nwk", "stemma")]
        options = ["--json", "--reference", example / "stemma.dot", *(f"-o{o}" for o in outputs)]
        result = json.loads(self.command("infer", example / "collation.tsv", *options))
        require(result["score"] > 70, f"the example scores {result['score']}")
        require(all((self.home / name).stat().st_size for name in outputs), "an export is empty")
        require(any(self.home.rglob("*.nbi")), "no kernel was cached in the user's folders")
        print(f"The example scores {result['score']:.1f}, and is exported.")
