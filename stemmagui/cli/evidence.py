"""`stemmagui evidence`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from stemmagui.api.readings import apparatus_of
from stemmagui.cli.options import add_input, add_recipe, opened
from stemmagui.cli.output import Output
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed, natural_key
from stemmagui.readings.apparatus import Apparatus
from stemmagui.readings.evidence import Finding, evidence
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job

_HEADINGS = {"supporting": "for", "conflicting": "against"}


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument(
        "--group",
        action="append",
        required=True,
        metavar="A,B,C",
        help="the sigla of the group; a siglum that holds a comma takes a --group of its own",
    )
    add_recipe(parser)


def run(args: Namespace, job: Job) -> Output:
    project, _ = opened(args, job)
    with blaming(project.source.name):
        apparatus = apparatus_of(project, job)
        group = _sigla(args.group, apparatus.compared.witnesses)
        found = evidence(apparatus.compared, group)
        if len(group) < 2:
            raise StemmaError("A group needs two witnesses at least.")
    lines, data = [], dict[str, object](group=sorted(group, key=natural_key))
    for side, findings in ("supporting", found.supporting), ("conflicting", found.conflicting):
        lines.append(f"Readings {_HEADINGS[side]} {listed(group, len(group))}: {len(findings)}")
        if args.json:
            data[side] = [place for each in findings for place in _places(apparatus, each)]
        else:
            lines += [f"  {apparatus.entry(finding.places)}" for finding in findings]
    return Output("\n".join(lines), data, project.source.notices)


def _sigla(groups: Sequence[str], known: Sequence[str]) -> set[str]:
    pieces = (piece for text in groups for piece in ([text] if text in known else text.split(",")))
    return {piece if piece in known else piece.strip() for piece in pieces} - {""}


def _places(apparatus: Apparatus, finding: Finding) -> Iterator[dict[str, object]]:
    """Scripts get every place by itself, with the passage that it belongs to."""
    for place in finding.places:
        here = range(place, place + 1)
        own, rivals = apparatus.sides(here, finding.witness)
        before, after = apparatus.context(here, finding.witness)
        yield {
            "place": place + 1,
            "locus": apparatus.spelt.locus(place),
            "passage": [finding.places.start + 1, finding.places.stop],
            "reading": own.words,
            "witnesses": own.witnesses,
            "others": [{"reading": rival.words, "witnesses": rival.witnesses} for rival in rivals],
            "before": before,
            "after": after,
            "strength": round(finding.strength, 3),
        }
