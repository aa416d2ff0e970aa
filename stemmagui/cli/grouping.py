"""`stemmagui grouping`"""

from argparse import ArgumentParser, Namespace

from stemmagui.api.answers import grouping_table
from stemmagui.api.readings import apparatus_of
from stemmagui.cli.options import add_input, add_output, add_recipe, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.tables import aligned, table_files
from stemmagui.formats.writers.answers import TABLE_WRITERS
from stemmagui.model.sigla import listed
from stemmagui.readings.grouping import grouping
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser, TABLE_WRITERS, required=False)
    add_recipe(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, TABLE_WRITERS)
    project, _ = opened(args, job)
    with blaming(project.source.name):
        collation = apparatus_of(project, job).compared
    found = grouping(collation)
    heading, *rows = grouping_table(collation, found)
    lines = [f"Like {leader}: {listed(who, len(who))}" for leader, who in found.groups.items()]
    if clear := [row[:-1] for row in rows if row[-1] == "clear"]:
        lines += ["", "Clear changes of group:", aligned([heading[:-1], *clear])]
    else:
        lines.append("No witness clearly changes its group." if rows else "No groups can be told.")
    keys = [str(title).replace(" ", "_") for title in heading]
    data = {"groups": found.groups, "follows": [dict(zip(keys, r, strict=True)) for r in rows]}
    files = table_files([heading, *rows], args.output)
    return Output("\n".join(lines), data, project.source.notices, files)
