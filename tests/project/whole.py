"""An invented project in which everything that can be stored has a value."""

from dataclasses import replace

import numpy as np

from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.result import Result
from stemmagui.figures.style import FigureStyle
from stemmagui.model.catalogue import Date, Record
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice
from stemmagui.model.source import ImportSettings, Siglum, Source
from stemmagui.model.stemma import Link, Stemma
from stemmagui.model.verdicts import Relation, Verdict
from stemmagui.project.cataloguing import with_entries
from stemmagui.project.judgements import Decision
from stemmagui.project.state import Project

LOCI = [f"1.{number}" for number in range(1, 7)]
TEXTS = {
    "A": ["ἐν", "ἀρχῇ", "ἦν", "ὁ", "λόγος", "<καὶ>"],
    "a": ["ἐν", "ἀρχῇ", "", "ὁ", "νόμος", "<καὶ>"],
    "β'": ["ἐν", "ἀρχή", "ἦν", "", "νόμος", frozenset(["<καὶ>", ""])],
    "P. Ant.": [Gap.LACUNA, Gap.LACUNA, "ἦν", "ὁ", "λόγος", "δὲ"],
    "1739": ["ἐν", "ἀρχῇ", "ἦν", "ὁ", "", "λόγος"],
}
DECISIONS = (
    Decision("lacuna", 2, 3, ("a",)),
    Decision("omission", 1, 2, ("P. Ant.",)),
    Decision("left", 5, 6, ("1739",)),
    Decision("right", 2, 3, ("β'",)),
    Decision("join", 0, 2),
    Decision("split", 3, 4, ("A",)),
    Decision("exclude", 5, 6, ("a",)),
    Decision("same", 0, 1, readings=("ἐν ἀρχῇ", "ἐν ἀρχή")),
    Decision("trivial", 3, 4),
    Decision("significant", 4, 5),
    Decision("correct", 5, 6, ("A/2",), ("<καὶ>", "καὶ ὁ")),
    Decision("divide", 5, 7, cuts=(("καὶ", "ὁ"),), adds_place=True),
    Decision("passage", 0, 6),
)
STEMMA = Stemma(
    tuple(TEXTS),
    {"*1": "ω", "*2": ""},
    (
        Link("*1", "A", None, 0.5),
        Link("*1", "*2", 87.5, 2.0),
        Link("*2", "a"),
        Link("*2", "β'"),
        Link("A", "P. Ant."),
        Link("*1", "1739"),
    ),
    (Link("a", "1739", 60.0, None, ((0, 3),)),),
)


def whole_project():
    settings = ImportSettings(separator="\t", lacuna_markers=("#LAC#",), layer="first")
    source = Source(
        "initium.tsv",
        Collation.from_texts(list(TEXTS), TEXTS.values(), LOCI),
        None,
        Collation.from_texts(["a (p.c.)"], [TEXTS["A"]], LOCI),
        (Notice("Two blanks read as omitted text.", "guessed", "row 3"),),
        "Table",
        ("initium.tsv",),
        "ab" * 32,
        settings,
        replace(settings, blanks="omission", sigla=(Siglum("ac", "corrector", "a"),)),
        catalogue={"a": Record(Date(1101, 1200, "s. XII"), "print", "Vat. gr. 1", "Worn.")},
        edition=Collation.from_texts(["Lemma"], [TEXTS["A"]], LOCI),
        reference=STEMMA,
        relations=(Relation(4, ("λόγος", "νόμος"), "orthographic"),),
        verdicts=(Verdict(3, "ὁ", True),),
    )
    recipe = Recipe("nj", "ncd", "gzip", "impute", ("case", "accents"), (("ῇ", "ή"),), 2, 7)
    style = FigureStyle(
        colour=False,
        width_mm=85.0,
        font="sans-serif",
        italic=True,
        least_support=50.0,
        nudges={"a": (1.5, -2.0)},
    )
    project = Project(source, recipe, reference=STEMMA, reference_name="known.dot", style=style)
    project = project.with_layers(["a (p.c.)"]).with_excluded(["P. Ant."])
    project = with_entries(project, {"A": {"date": Date(926, 975)}, "1739": {"note": "Lavra"}})
    project = replace(
        project.with_switched_off(["orthographic"]),
        cataloguing=replace(project.cataloguing, sigla={"Athous": "1739"}),
        edition=Collation.from_texts(["Mine"], [TEXTS["a"]], LOCI),
    )
    for decision in DECISIONS:
        project = project.with_decision(decision)
    project = replace(project, draft=STEMMA).with_top(STEMMA, "*2", True, on_branch=True)
    project = project.with_verdict(Verdict(4, "νόμος", False)).with_hypothesis("Maas’s", STEMMA)
    values = np.array([[0, 0.25, np.nan], [0.25, 0, 0.5], [np.nan, 0.5, 0]])
    result = Result(
        recipe,
        "cd" * 32,
        {"stemmagui": "0.1.0"},
        STEMMA,
        Distances(("A", "a", "1739"), values, np.array([[6, 4, 0], [4, 5, 1], [0, 1, 2]])),
        {"stability": 91.25},
        {"P. Ant.": {"A": 70.0, "*1": 30.0}},
        (STEMMA.hung_from("A"),),
        (Notice("One pair shares no text."),),
    )
    return project, (result,)


def plain(value):
    """A value in a form that `==` compares whole, arrays included."""
    if hasattr(value, "__dataclass_fields__"):
        return {name: plain(getattr(value, name)) for name in value.__dataclass_fields__}
    if isinstance(value, np.ndarray):
        return value.dtype, repr(value.tolist())
    return (type(value), *map(plain, value)) if isinstance(value, tuple) else value
