"""`stemmagui imputation`"""

from argparse import ArgumentParser, Namespace

from stemmagui.analysis.recipe import Recipe
from stemmagui.api.imputation import run_experiment
from stemmagui.cli.options import add_input, add_output, add_reference, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.running import warn_if_long
from stemmagui.formats.stemmata import write_stemma
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.model.errors import Notice
from stemmagui.render.export import FIGURE_FORMATS, figure_bytes
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_reference(parser)
    add_output(parser, FIGURE_FORMATS, required=False)
    parser.add_argument("--compressor", choices=COMPRESSORS, help=f"default: {Recipe.compressor}")
    parser.add_argument("--draws", type=int, metavar="N", help="repeat the imputation N times")
    parser.add_argument("--seed", type=int, metavar="N", help=f"default: {Recipe.seed}")


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, FIGURE_FORMATS)
    project, stored = opened(args, job)
    source = project.judged()
    warn_if_long(source, Recipe.paper(True, project.recipe.compressor))
    with blaming(source.name):
        found = run_experiment(source, project.recipe, project.reference, stored, job)
    lines = []
    data: dict[str, object] = {"compressor": project.recipe.compressor}
    for name, each in ("raw", found.raw), ("imputed", found.imputed):
        newick = write_stemma(each.result.stemma, ".nwk").decode().strip()
        lines += [each.heading, newick]
        draws = [score.similarity for score in each.scores]
        data[name] = {"newick": newick, "score": each.score, "draw_scores": draws}
    notices, files = [*project.source.notices, *found.notices], {}
    if args.output:
        figure = found.figure(project.style)
        notices += map(Notice, figure.notices)
        files = {path: figure_bytes(figure, path.suffix) for path in args.output}
    return Output("\n".join([*lines, found.summary]), data, notices, files)
