"""`stemmagui infer`"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

from stemmagui.analysis.provenance import run_key
from stemmagui.analysis.resampling import resampled
from stemmagui.analysis.result import Result
from stemmagui.api.exporting import (
    STEMMA_EXPORTS,
    picture_notices,
    project_figure,
    root_notices,
    stemma_bytes,
)
from stemmagui.api.opening import PROJECT_SUFFIX
from stemmagui.api.overwriting import runs_to_keep
from stemmagui.api.standings import standing_of
from stemmagui.cli.claims import claims_data, claims_lines
from stemmagui.cli.figure_options import add_figure, styled
from stemmagui.cli.options import (
    add_input,
    add_output,
    add_recipe,
    add_reference,
    idle_options,
    opened,
)
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.running import result_of
from stemmagui.cli.score import described
from stemmagui.comparison.similarity import score
from stemmagui.formats.stemmata import export_notices, write_stemma
from stemmagui.model.errors import NoAnswerError, Notice, StemmaError
from stemmagui.project.state import Project
from stemmagui.project.storage import project_bytes
from stemmagui.runtime.job import Job

_SUFFIXES = [*STEMMA_EXPORTS, PROJECT_SUFFIX]


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_reference(parser)
    add_output(parser, _SUFFIXES, required=False)
    add_recipe(parser)
    parser.add_argument(
        "--support", action="store_true", help="resample a method that gives no support by itself"
    )
    parser.add_argument(
        "--collapse", type=float, metavar="PERCENT", help="dissolve branches with less support"
    )
    add_figure(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, _SUFFIXES)
    project, stored = opened(args, job)
    if args.collapse is not None:
        if not 0 <= args.collapse <= 100:
            raise StemmaError("--collapse takes a percentage from 0 to 100.")
        project = replace(project, style=replace(project.style, least_support=args.collapse))
    for path in args.output:
        _runs_there(path, project, args)  # so as to refuse before the long work
    result = result_of(project, stored, job)
    if args.support:
        result = resampled(result, project.judged(), job)
    stemma = replace(project, draft=None).drawn(result.stemma)
    standing = standing_of(replace(project, draft=None), result)
    assert stemma and standing
    project = styled(project, args, stemma)

    notices = [*project.source.notices, *result.notices, *idle_options(args, result.recipe)]
    if args.collapse and not result.has_support:
        notices.append(Notice("--collapse has no effect on this run without --support."))
    lines = [result.title, write_stemma(stemma, ".nwk").decode().strip()]
    lines += claims_lines(standing)
    lines += [f"{name}: {value:.6g}" for name, value in result.measures.items()]
    data: dict[str, object] = {
        "method": result.recipe.method,
        "witnesses": stemma.witnesses,
        "edges": [[link.exemplar, link.copy] for link in stemma.descent],
        "support": [link.support for link in stemma.descent],
        "contamination": [[link.exemplar, link.copy] for link in stemma.contamination],
        **claims_data(standing),
        "score": None,
        **result.measures,
    }
    if reference := project.reference:
        try:
            scores = [score(draw, reference) for draw in (stemma, *result.other_draws)]
        except NoAnswerError as error:
            notices.append(Notice(str(error)))
        else:
            data |= {"score": scores[0].similarity, "star_score": scores[0].star}
            lines.append(described(scores[0]))
            if result.other_draws:
                data["draw_scores"] = draws = [each.similarity for each in scores]
                lines.append(
                    f"Over {len(draws)} draws: mean {fmean(draws):.2f}, "
                    f"from {min(draws):.2f} to {max(draws):.2f}"
                )

    files, figure = {}, cache(lambda: project_figure(project, stemma, standing))
    for path in args.output:
        if path.suffix.lower() == PROJECT_SUFFIX:
            runs = (*stored, *_runs_there(path, project, args), result)
            files[path] = project_bytes(project, {run_key(run): run for run in runs}.values())
        else:
            files[path] = stemma_bytes(stemma, path.suffix, figure)
            notices += export_notices(stemma, path.suffix)
            notices += picture_notices(path.suffix, figure) + root_notices(standing, path.suffix)
    return Output("\n".join(lines), data, notices, files)


def _runs_there(path: Path, project: Project, args: Namespace) -> tuple[Result, ...]:
    if args.overwrite or path.suffix.lower() != PROJECT_SUFFIX:
        return ()
    return runs_to_keep(path, project, args.opened.fingerprint, "--overwrite")
