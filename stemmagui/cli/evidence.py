"""`stemmagui evidence`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from stemmagui.api.answers import evidence_table
from stemmagui.api.readings import apparatus_of
from stemmagui.cli.options import add_input, add_output, add_recipe, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.tables import table_files
from stemmagui.formats.writers.answers import TABLE_WRITERS
from stemmagui.model.bidi import kept_apart
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed, natural_key, typed_sigla
from stemmagui.readings.apparatus import Apparatus, locus_of
from stemmagui.readings.evidence import FEW, MOST, Evidence, Finding, evidence
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument(
        "--group",
        action="append",
        required=True,
        metavar="A,B,C",
        help="the sigla of the group; may be repeated",
    )
    parser.add_argument(
        "--against",
        action="append",
        metavar="D,E",
        help="whom it is set against; default: all others",
    )
    for option, default, whom in (
        ("--most", MOST, "members, at least"),
        ("--few", FEW, "others, at most"),
    ):
        parser.add_argument(
            option,
            type=float,
            default=default,
            metavar="PERCENT",
            help=f"of the extant {whom}, have a characteristic reading (default: {default:g})",
        )
    add_output(parser, TABLE_WRITERS, required=False)
    add_recipe(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, TABLE_WRITERS)
    project, _ = opened(args, job)
    with blaming(project.source.name):
        apparatus = apparatus_of(project, job)
        known = apparatus.compared.witnesses
        group, against = _sigla(args.group, known), args.against and _sigla(args.against, known)
        found = evidence(apparatus.compared, group, against, args.most, args.few)
        if args.against and not against:
            raise StemmaError("--against names no witness.")
        if len(group) < (1 if against else 2):
            raise StemmaError("A group needs two witnesses at least, or one with --against.")
    who = listed(group, len(group))
    rivals = f" against {listed(against, len(against))}" if against else ""
    lines, data = [], dict[str, object](group=sorted(group, key=natural_key))
    if against:
        data["against"] = sorted(against, key=natural_key)
    for side, findings, heading in (
        ("supporting", found.supporting, f"for {who}{rivals}"),
        ("characteristic", found.characteristic, "of most of them and few others"),
        ("conflicting", found.conflicting, f"against {who}"),
    ):
        lines.append(f"Readings {heading}: {len(findings)}")
        if args.json:
            data[side] = [place for each in findings for place in _places(apparatus, each)]
        elif side == "characteristic" and findings == found.supporting:
            lines.pop()
        else:
            brief = against or side == "characteristic"
            lines += [
                f"  {_brief(apparatus, found, each) if brief else apparatus.entry(each.places)}"
                for each in findings
            ]
    files = table_files(evidence_table(apparatus, found, job), args.output) if args.output else {}
    return Output("\n".join(lines), data, project.source.notices, files)


def _sigla(texts: Sequence[str], known: Sequence[str]) -> set[str]:
    return {siglum for text in texts for siglum in typed_sigla(text, known)}


def _brief(apparatus: Apparatus, found: Evidence, finding: Finding) -> str:
    """The group's reading first, and only the witnesses in question; of many, the first few."""
    own, rivals = apparatus.sides(finding.places, finding.witness)
    asked = found.group | found.others
    cited = [f"{kept_apart(own.label)}] {listed(asked.intersection(own.witnesses), 24)}"]
    cited += (
        f"{kept_apart(reading.label)} {listed(sigla, 6)}"
        for reading in rivals
        if (sigla := asked.intersection(reading.witnesses))
    )
    return f"{locus_of(apparatus.spelt, finding.places)} {' : '.join(cited)}"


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
