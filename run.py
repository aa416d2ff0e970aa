"""Sets up `.venv` if need be, then starts StemmaGUI or, given `test`, runs its tests."""

import runpy
import subprocess
import sys
from pathlib import Path

environment = runpy.run_path(str(Path(__file__).parent / "packaging" / "environment.py"))
testing = sys.argv[1:2] == ["test"]
environment["prepare"](testing)
if testing:
    command, folder = ["pytest", *sys.argv[2:]], environment["ROOT"]
else:
    command, folder = ["stemmagui", *sys.argv[1:]], None
sys.exit(subprocess.call([environment["PYTHON"], "-m", *command], cwd=folder))
