"""The methods, distances and treatments on offer. Menus and `--help` are made from these."""

from collections.abc import Mapping
from dataclasses import dataclass

from stemmagui.metrics.strings.registry import METRICS


@dataclass(frozen=True)
class Method:
    title: str
    description: str
    """One sentence, for tooltips and the method paragraph."""
    code: str
    """`infer(task)` or, with `from_distances`, `infer(distances, seed, job)`."""
    citation: str = ""
    from_distances: bool = False
    compresses: bool = False
    """Whether it uses the recipe's compressor itself."""
    needs_words: bool = False
    normalises: bool = True
    """Whether it reads the normalised text, or has a treatment of spelling of its own."""
    roots: bool = False
    """Whether it finds the root, and so reads dates, verdicts and the editor's text."""
    seconds: float = 0.0
    """Its rough time, compression aside, when witnesses² × places come to a thousand million."""


METHODS: Mapping[str, Method] = {
    "stemma": Method(
        "Stemma",
        "Weighs all stemmata under a model of copying and loss, and gives the probable groups, "
        "exemplars, contamination and root.",
        "stemmagui.methods.stemma:infer",
        roots=True,
        seconds=40,
    ),
    "compression": Method(
        "Compression stemma",
        "Groups witnesses by compression distance over the passages they share, and finishes "
        "the tree as a stemma.",
        "stemmagui.methods.compression:infer",
        "R. Cilibrasi and P. Vitányi, “Clustering by compression”, IEEE Transactions on "
        "Information Theory 51 (2005), 1523–1545.",
        compresses=True,
        roots=True,
        needs_words=True,
    ),
    "quartet": Method(
        "Quartet tree",
        "Finds the binary tree that best pairs every four witnesses by their distances, as "
        "CompLearn does.",
        "stemmagui.methods.quartet:infer",
        "R. Cilibrasi and P. Vitányi, “Clustering by compression”, IEEE Transactions on "
        "Information Theory 51 (2005), 1523–1545.",
        from_distances=True,
    ),
    "nj": Method(
        "Neighbour joining",
        "Builds a binary tree by joining the nearest witnesses step by step.",
        "stemmagui.methods.nj:infer",
        "N. Saitou and M. Nei, “The neighbor-joining method”, Molecular Biology and Evolution 4 "
        "(1987), 406–425.",
        from_distances=True,
    ),
    "parsimony": Method(
        "Parsimony",
        "Finds the binary tree that needs the fewest changes of reading.",
        "stemmagui.methods.parsimony:infer",
        "W. M. Fitch, “Toward defining the course of evolution”, Systematic Zoology 20 (1971), "
        "406–416.",
        seconds=30,
    ),
    "rhm": Method(
        "RHM",
        "Finds the binary tree along which the text, block by block, compresses best.",
        "stemmagui.methods.rhm:infer",
        "T. Roos and T. Heikkilä, “Evaluating methods for computer-assisted stemmatology using "
        "artificial benchmark data sets”, Literary and Linguistic Computing (2009), "
        "doi:10.1093/llc/fqp002.",
        normalises=False,
        seconds=150,
        needs_words=True,
    ),
}


@dataclass(frozen=True)
class Treatment:
    title: str
    short: str
    description: str
    citation: str = ""


_IMPUTATION = (
    "T. Merivuori and T. Roos, “Some observations on the applicability of normalized "
    "compression distance to stemmatology” (2009)."
)

TREATMENTS: Mapping[str, Treatment] = {
    "overlap": Treatment(
        "Compare shared passages only",
        "shared passages",
        "Two witnesses are compared only where both are extant.",
    ),
    "keep": Treatment(
        "Take the texts as they stand",
        "gaps kept",
        "The texts are compared as they stand, so that shared damage counts as agreement.",
    ),
    "impute": Treatment(
        "Impute lacunae",
        "lacunae imputed",
        "Each place in a lacuna is filled by a random draw from the witnesses extant there.",
        _IMPUTATION,
    ),
    "impute-all": Treatment(
        "Impute every gap",
        "all imputed",
        "Every empty cell, omissions too, is filled with a word drawn at random from its place.",
        _IMPUTATION,
    ),
}

DISTANCES: Mapping[str, str] = {
    "ncd": "Compression",
    "mismatch": "Differing places",
    **{name: metric.title for name, metric in METRICS.items() if metric.between_witnesses},
}
"""Each distance's title."""
