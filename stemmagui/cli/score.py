"""`stemmagui score`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stemmagui.cli.output import Output
from stemmagui.comparison.similarity import Score, score
from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.errors import Notice
from stemmagui.model.sigla import listed
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("estimate", type=Path, metavar="ESTIMATE", help="a stemma file")
    parser.add_argument("reference", type=Path, metavar="REFERENCE", help="another")


def run(args: Namespace, job: Job) -> Output:
    # Each file's witnesses settle the labels that the other leaves unclear.
    estimate, ours = read_stemma(args.estimate, read_stemma(args.reference)[0].witnesses)
    reference, theirs = read_stemma(args.reference, estimate.witnesses)
    with blaming(f"{args.estimate} and {args.reference}"):
        scored = score(estimate, reference)
    unmatched = [
        Notice(f"Only in {path.name}, and not scored: {listed(alone)}.")
        for path, stemma in ((args.estimate, estimate), (args.reference, reference))
        if (alone := set(stemma.witnesses).difference(scored.witnesses))
    ]
    data = {"score": scored.similarity, "star_score": scored.star, "witnesses": scored.witnesses}
    return Output(described(scored), data, [*ours, *theirs, *unmatched])


def described(scored: Score) -> str:
    return (
        f"Average sign similarity: {scored.similarity:.2f}% on {len(scored.witnesses)} witnesses "
        f"(a star would score {scored.star:.2f}%)"
    )
