"""`stemmagui edition`"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path

from stemmagui.api.editions import Edition, edition_of
from stemmagui.api.recensions import needs_inference
from stemmagui.cli.options import add_input, add_output, add_recipe, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.running import result_of
from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed
from stemmagui.recension.proof import Proof, branches, extant_exemplar
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job
from stemmagui.typesetting.style import FULL, ApparatusStyle
from stemmagui.typesetting.writing import WRITERS

_STYLE = {
    "positive": "cite the witnesses of the lemma too",
    "groups": "let a group's siglum stand for its members",
    "spelling": "report differences of spelling",
    "singular": "report the readings of one witness alone",
    "eliminated": "cite the eliminated witnesses",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add = parser.add_argument
    add("--stemma", type=Path, metavar="FILE", help="use this stemma, with its top as archetype")
    add("--copy", default="", metavar="NAME", help="a lost copy, or a witness to be restored")
    add("--proof", action="store_true", help="list each branch's errors in place of the text")
    add_output(parser, WRITERS, required=False)
    add = parser.add_argument_group("apparatus").add_argument
    for name, meaning in _STYLE.items():
        add(f"--{name}", action=BooleanOptionalAction, help=meaning)
    add("--eliminate", action="append", default=[], metavar="SIGLUM", help="may be repeated")
    add("--eliminate-descripti", action="store_true", help="all below an extant exemplar")
    add_recipe(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, WRITERS)
    project, stored = opened(args, job)
    notices = list(project.source.notices)
    if args.stemma:
        stemma, said = read_stemma(args.stemma, project.mended().witnesses)
        project = replace(project, draft=replace(stemma, rooted=True), top=None)
        notices += said
    if unknown := set(args.eliminate).difference(project.mended().witnesses):
        raise StemmaError(f"There is no witness called {listed(unknown)}.")
    result = result_of(project, stored, job) if needs_inference(project) else None
    with blaming(project.source.name):
        edition = edition_of(project, result, args.copy, job)
    eliminated = project.eliminated.union(args.eliminate)
    if args.eliminate_descripti:
        witnesses = edition.recension.stemma.witnesses
        eliminated |= {w for w in witnesses if extant_exemplar(edition.recension, w)}
    edition = replace(edition, project=replace(project, eliminated=eliminated))

    def written(suffix: str) -> bytes:
        given = {
            option.name: value
            for option in fields(ApparatusStyle)
            if (value := getattr(args, option.name, None)) is not None
        }
        usual = FULL if suffix.lower() == ".xml" else project.apparatus_style
        return edition.file(suffix, job, replace(usual, **given))

    data: dict[str, object] = {
        "copy": edition.copy.name,
        "readings": edition.readings,
        "certainty": [round(certainty, 2) for certainty in edition.certainty],
        "restored": [place for place, is_so in enumerate(edition.restored, 1) if is_so],
        "undecided": [[passage.start + 1, passage.stop] for passage in edition.undecided],
    }
    text = ""
    if args.proof:
        data["proof"] = proof = dict(_proof(edition, job))
        text = "\n".join(
            f"{copy}: {heading.lower()}: {len(entries)}" + "".join(f"\n  {e}" for e in entries)
            for copy, lists in proof.items()
            for heading, entries in lists.items()
        )
    elif not (args.output or args.json):
        text = written(".txt").decode().rstrip()
    files = {path: written(path.suffix) for path in args.output}
    return Output(text, data, [*notices, *edition.notices], files)


def _proof(edition: Edition, job: Job) -> Iterator[tuple[str, dict[str, list[str]]]]:
    recension = edition.recension
    proof = Proof(recension, job)
    for name in branches(recension):
        job.check()
        yield (
            recension.stemma.label(name) or name,
            {
                heading: [recension.entry(finding.places) for finding in findings]
                for heading, findings in proof.of(name).lists.items()
            },
        )
