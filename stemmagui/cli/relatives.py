"""`stemmagui relatives`"""

from argparse import ArgumentParser, Namespace

from stemmagui.api.answers import curves_table, relatives_table, singular_table
from stemmagui.api.readings import apparatus_of
from stemmagui.cli.options import add_input, add_output, add_recipe, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.tables import aligned, table_files
from stemmagui.formats.writers.answers import TABLE_WRITERS
from stemmagui.model.catalogue import Record
from stemmagui.model.dates import date_and_kind
from stemmagui.model.sigla import typed_sigla
from stemmagui.readings.relatives import nearest_relatives, profile
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("--witness", required=True, metavar="SIGLUM", help="whose relatives")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--singular", action="store_true", help="list its singular readings instead")
    instead(
        "--along",
        nargs="?",
        const="",
        metavar="A,B,C",
        help="instead, how it differs along the text from these or, without any, from the nearest",
    )
    add_output(parser, TABLE_WRITERS, required=False)
    add_recipe(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, TABLE_WRITERS)
    project, _ = opened(args, job)
    with blaming(project.source.name):
        apparatus, catalogue = apparatus_of(project, job), project.mended().catalogue
        collation = apparatus.compared
        found = profile(collation, args.witness)
        chosen = typed_sigla(args.along or "", collation.witnesses)
        along = args.along is not None
        curves = nearest_relatives(collation, found.witness, (), chosen) if along else None
    date = date_and_kind(catalogue.get(found.witness, Record()))
    data = {
        "witness": found.witness,
        "date": date,
        "attested": found.attested,
        "places": found.places,
        "singular": sorted(place + 1 for one in found.singular for place in one.places),
        "relatives": [
            {
                "witness": other.witness,
                "agreement": other.agreement,
                "shared": other.shared,
                "interval": other.interval,
                "scant": other.scant,
            }
            for other in found.relatives
        ],
    }
    if curves:
        rows = curves_table(collation, curves)
        points = [{"place": p, "locus": locus, "differs": rest} for p, locus, *rest in rows[1:]]
        data["along"] = {"window": curves.window, "witnesses": rows[0][2:], "points": points}
        text = f"Per cent that differ, in windows of {curves.window:,} places\n{aligned(rows)}"
    elif args.singular:
        rows = singular_table(apparatus, found, job)
        text = "\n".join(apparatus.entry(one.places) for one in found.singular)
    else:
        text = aligned(rows := relatives_table(found.relatives, catalogue))
    title = found.witness + f" ({date})" * bool(date)
    files = table_files(rows, args.output)
    return Output(f"{title}: {found.summary}\n{text}", data, project.source.notices, files)
