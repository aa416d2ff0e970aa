"""Runs the built Linux app, read-only and without Python, on every method and kind of file.

python packaging/check_app.py dist/StemmaGUI

A library that PyInstaller has missed shows only when the feature that needs it is used.
"""

import json
import sys
import tempfile
from pathlib import Path

from trial import Trial, read_only, require

from stemmagui.analysis.registry import METHODS
from stemmagui.formats.writing import COLLATION_WRITERS
from stemmagui.metrics.compressors import COMPRESSORS


def every_feature(trial: Trial) -> None:
    project = "example.stemma"
    witnesses = json.loads(trial.command("info", project, "--json"))["witnesses"]
    for suffix in COLLATION_WRITERS:
        trial.command("convert", project, "-o", f"table{suffix}")
        read = json.loads(trial.command("info", f"table{suffix}", "--json"))["witnesses"]
        require(len(read) == len(witnesses), f"{suffix} lost a witness")
    for method in METHODS:
        trial.command("infer", project, "--method", method, "-o", f"{method}.png")
    for compressor in COMPRESSORS:
        trial.command("distances", project, "--compressor", compressor, "-o", "distances.csv")
    trial.command("heatmap", project, "-o", "heatmap.pdf")
    trial.command("report", project, "-o", "report.html")
    for suffix in "docx", "tex", "xml", "html", "txt":
        trial.command("edition", project, "-o", f"edition.{suffix}")
    trial.command("network", project, "-o", "network.pdf", "-o", "network.nex")
    trial.command("imputation", project)
    trial.command("simulate", "-o", "simulated")
    trial.command("metrics", next(trial.package.glob("resources/parallel/*.tsv")))
    (texts := trial.home / "texts").mkdir()
    (texts / "A.txt").write_text("Ἐν ἀρχῇ ἦν ὁ λόγος", "utf-16")
    (texts / "B.txt").write_text("εν αρχή ήν λόγος", "cp1253")
    require(json.loads(trial.command("info", texts, "--json"))["places"] == 5, "misaligned")


if __name__ == "__main__":
    app = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, read_only(app):
        trial = Trial(app / "stemmagui", app / "_internal/stemmagui", Path(folder) / "home")
        trial.main_job()
        every_feature(trial)
    print("The app works read-only and without Python.")
