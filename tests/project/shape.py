"""What each version of the project format stores, as recorded in `versions/`.

`python -m tests.project.shape` records the version that is not yet released anew.
"""

import json
import sys
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from stemmagui.analysis.preparing import prepare
from stemmagui.analysis.registry import DISTANCES, METHODS, TREATMENTS
from stemmagui.analysis.result import Result
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.preparation.normalisation import RULES
from stemmagui.project.codec import encode
from stemmagui.project.ledger import ledger
from stemmagui.project.state import Project
from stemmagui.project.storage import project_bytes
from stemmagui.project.upgrades import VERSION
from stemmagui.runtime.job import Job
from tests.project.whole import whole_project

FOLDER = Path(__file__).with_name("versions")
RELEASED = {
    1: "5b20827c1b022b12963bbe6e3f9549572b9ce4f398827a15f7eff0caf3e15ce8",
}
"""The SHA-256 of each released version's files, which never change."""


def shape():
    """A line for every stored field. The names of classes are not stored, and so not here."""
    seen = {}
    lines = [*_lines("project", Project, seen), *_lines("run", Result, seen)]
    choices = {
        "method": METHODS,
        "distance": DISTANCES,
        "compressor": COMPRESSORS,
        "missing": TREATMENTS,
        "normalise": RULES,
    }
    lines += [f"recipe.{name} among {' '.join(sorted(known))}" for name, known in choices.items()]
    return "\n".join(lines) + "\n"


def _lines(path, kind, seen, default=""):
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part is not ...]
    if origin is Literal:
        yield f"{path}: {' | '.join(sorted(parts))}{default}"
    elif origin is np.ndarray:
        yield f"{path}: array{default}"
    elif origin:
        yield f"{path}: {'either' if origin in (Union, UnionType) else origin.__name__}{default}"
        for number, part in enumerate(parts):
            yield from _lines(f"{path}[{number}]", part, seen)
    elif kind in seen:
        yield f"{path}: as {seen[kind]}{default}"
    elif is_dataclass(kind) or hasattr(kind, "_fields"):
        seen[kind] = path
        for name, hint in get_type_hints(kind).items():
            yield from _lines(f"{path}.{name}", hint, seen, _default(kind, name))
    else:
        yield f"{path}: {kind.__name__}{default}"


def _default(kind, name):
    """It is what a file means that lacks the field."""
    if is_dataclass(kind):
        value = next(field.default for field in fields(kind) if field.name == name)
    else:
        value = kind._field_defaults.get(name, MISSING)
    return "" if value is MISSING or is_dataclass(value) else f" = {json.dumps(encode(value, str))}"


def meaning(project, runs):
    """What an editor would see of a project. A later release must show the same."""

    def table(collation):
        cells = (
            [collation.cell(row, place) for place in range(collation.places)]
            for row in range(len(collation.witnesses))
        )
        rows = ([sorted(c) if isinstance(c, frozenset) else c for c in row] for row in cells)
        return dict(zip(collation.witnesses, rows, strict=True))

    judged = project.judged().collation
    return {
        "judged": table(judged),
        "compared": table(prepare(judged, project.recipe, Job()).collation),
        "decisions": [[line.kind, [*line.witnesses], [*line.places]] for line in ledger(project)],
        "drawn": sorted([link.exemplar, link.copy] for link in project.drawn(None).links),
        "runs": [run.recipe.method for run in runs],
    }


def record():
    if VERSION in RELEASED:
        sys.exit(f"Version {VERSION} is released. Add a step to stemmagui/project/upgrades.py.")
    told = json.dumps(meaning(*whole_project()), ensure_ascii=False, indent=1)
    (FOLDER / f"{VERSION}.shape.txt").write_bytes(shape().encode())
    (FOLDER / f"{VERSION}.meaning.json").write_bytes(f"{told}\n".encode())
    (FOLDER / f"{VERSION}.stemma").write_bytes(project_bytes(*whole_project()))


if __name__ == "__main__":
    record()
