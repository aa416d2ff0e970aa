"""stemmagui simulate"""

from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

from stemmagui.cli.output import Output
from stemmagui.formats.stemmata import write_stemma
from stemmagui.formats.text import decode
from stemmagui.formats.writing import write_collation
from stemmagui.runtime.files import blaming, read_file
from stemmagui.runtime.job import Job
from stemmagui.simulation import Scenario, simulate


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="where to write collation.tsv and the true stemma, stemma.dot",
    )
    parser.add_argument("--text", type=Path, metavar="FILE", help="a plain text to copy")
    for setting in fields(Scenario):
        parser.add_argument(
            "--" + setting.name.replace("_", "-"),
            type=type(setting.default),
            default=setting.default,
            metavar="N",
            help=f"{setting.metadata['description']} Default: {setting.default}",
        )


def run(args: Namespace, job: Job) -> Output:
    scenario = Scenario(**{s.name: getattr(args, s.name) for s in fields(Scenario)})
    if args.text:
        with blaming(args.text):
            tradition = simulate(scenario, decode(read_file(args.text)), job)
    else:
        tradition = simulate(scenario, job=job)
    collation, stemma = tradition.collation, tradition.stemma
    files = {
        **write_collation(collation, args.output / "collation.tsv", job),
        args.output / "stemma.dot": write_stemma(stemma, ".dot"),
    }
    with blaming(args.output):
        args.output.mkdir(parents=True, exist_ok=True)
    return Output(
        f"{len(collation.witnesses)} witnesses, {len(stemma.lost)} lost copies and "
        f"{collation.places:,} places, written to {args.output}",
        {"witnesses": collation.witnesses, "places": collation.places},
        files=files,
    )
