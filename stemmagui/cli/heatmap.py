"""`stemmagui heatmap`"""

from argparse import ArgumentParser, Namespace

from stemmagui.analysis.preparing import prepare
from stemmagui.api.exporting import HEATMAP_EXPORTS
from stemmagui.api.heatmaps import NO_READINGS, coloured, grouped
from stemmagui.cli.options import add_input, add_output, add_recipe, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.running import result_of
from stemmagui.figures.heatmap import ORDERS, heatmap_figure
from stemmagui.model.errors import FileError
from stemmagui.render.export import figure_bytes
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser, HEATMAP_EXPORTS)
    parser.add_argument("--order", choices=ORDERS, default="siglum", help="of the rows")
    colouring = parser.add_mutually_exclusive_group()
    colouring.add_argument(
        "--grouping", action="store_true", help="colour by whose text each witness follows"
    )
    colouring.add_argument(
        "--agreement",
        nargs="?",
        const="",
        metavar="SIGLUM",
        help="colour by agreement with this witness or, without one, with the majority",
    )
    add_recipe(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, HEATMAP_EXPORTS)
    project, stored = opened(args, job)
    if not (collation := project.displayed().collation):
        raise FileError(project.source.name, NO_READINGS)
    agreement, prepared = args.agreement is not None, None
    if (agreement or args.grouping or project.recipe.imputes) and (
        judged := project.judged().collation
    ):
        prepared = prepare(judged, project.recipe, job)
    if args.grouping:
        heatmap = grouped(collation, prepared)
    else:
        heatmap = coloured(collation, prepared, project.recipe, agreement, args.agreement or None)
    stemma = result_of(project, stored, job).stemma if args.order == "stemma" else None
    figure = heatmap_figure(heatmap.ordered(args.order, project.shown(stemma)), project.passage)
    return Output(
        "",
        {"witnesses": collation.witnesses, "places": len(project.passage)},
        project.source.notices,
        {path: figure_bytes(figure, path.suffix) for path in args.output},
    )
