"""`stemmagui distances`"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from math import isnan

from stemmagui.analysis.distances import measure
from stemmagui.api.readings import apparatus_of
from stemmagui.cli.options import add_input, add_output, add_recipe, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.running import warn_if_long
from stemmagui.formats.writers.distances import DISTANCE_WRITERS, distance_notices, write_distances
from stemmagui.readings.relatives import scant_pairs
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser, DISTANCE_WRITERS, required=False)
    add_recipe(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, DISTANCE_WRITERS)
    project, _ = opened(args, job)
    source = project.judged()
    warn_if_long(source, replace(project.recipe, method="nj"))
    distances, notices = measure(source, project.recipe, job)
    if source.collation:
        notices += scant_pairs(apparatus_of(project, job).compared)
    shared = None if distances.overlap is None else distances.overlap.tolist()
    for path in args.output:
        notices += distance_notices(distances, path.suffix)
    values = [[None if isnan(d) else d for d in row] for row in distances.values.tolist()]
    return Output(
        "" if args.output else write_distances(distances).decode("utf-8-sig").rstrip(),
        {"witnesses": distances.witnesses, "distances": values, "shared": shared},
        project.source.notices + notices,
        {path: write_distances(distances, path.suffix) for path in args.output},
    )
