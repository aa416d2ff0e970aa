"""`stemmagui metrics`"""

import sys
from argparse import Action, ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from stemmagui.analysis.excerpting import excerpt
from stemmagui.cli.import_options import add_import_options, import_settings
from stemmagui.cli.options import add_output, add_scholarship, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.laboratory.accuracy import SCOPES, Findings
from stemmagui.laboratory.exporting import FINDINGS_EXPORTS, findings_bytes
from stemmagui.laboratory.inputs import (
    PASSAGE,
    slow_warning,
    tradition_text,
    usual_languages,
)
from stemmagui.laboratory.parallel_text import ParallelText
from stemmagui.laboratory.reading import read_parallel
from stemmagui.metrics.strings.registry import METRICS
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.sigla import listed
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job


class _Passage(Action):
    """A number is the length of the passages; anything else is what other commands take."""

    def __call__(
        self, parser: ArgumentParser, args: Namespace, text: object, option: str | None = None
    ) -> None:
        try:
            args.length = int(str(text))
        except ValueError:
            args.passage = text


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "input",
        nargs="+",
        type=Path,
        metavar="PARALLEL",
        help="a table with a column for each language, TMX, an HTML table, "
        "or line-aligned files or their folder",
    )
    add(
        "--metric",
        action="append",
        type=str.lower,
        choices=METRICS,
        metavar="NAME",
        help=f"may be repeated; by default all: {' '.join(METRICS)}",
    )
    add("--language", action="append", metavar="NAME", help="a language or witness; repeat it")
    add("--no-transliterate", action="store_true", help="compare the texts in their own scripts")
    add("--tradition", action="store_true", help="the input is a collation or a project")
    add(
        "--passage",
        action=_Passage,
        metavar="N",
        help=f"places to a passage of a tradition (default: {PASSAGE}); FROM..TO for a part of it",
    )
    parser.set_defaults(length=PASSAGE)
    add_output(parser, FINDINGS_EXPORTS, required=False)
    add_import_options(parser)
    add_scholarship(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, FINDINGS_EXPORTS)
    metrics = list(dict.fromkeys(args.metric or METRICS))
    whole = _read(args, job)
    notices = list(whole.notices)
    with blaming(whole.name):
        text = whole.select(args.language or usual_languages(whole))
        if not args.language and text.languages != whole.languages:
            used = listed(text.languages)
            notices.append(Notice(f"The fullest witnesses are used: {used}. See --language."))
        if warning := slow_warning(text, metrics):
            print(f"{warning} Choose metrics with --metric to leave it out.", file=sys.stderr)
        from stemmagui.laboratory.experiment import experiment

        findings = experiment(text, metrics, not args.no_transliterate, job)
    by_length = {scope.name: dict(findings.ranking(scope)) for scope in SCOPES}
    data = {
        "accuracy": {metric: by_length["all"][metric].value for metric in metrics},
        "languages": text.languages,
        "fragments": len(text.labels),
        "lengths": {
            name: {metric: asdict(accuracy) for metric, accuracy in ranking.items()}
            for name, ranking in by_length.items()
        },
    }
    files = {path: findings_bytes(findings, path.suffix) for path in args.output}
    return Output(_table(findings), data, notices, files)


def _read(args: Namespace, job: Job) -> ParallelText:
    if not args.tradition:
        if args.passage:
            raise StemmaError("--passage FROM..TO needs --tradition.")
        return read_parallel(args.input, import_settings(args), job)
    project = opened(args, job)[0]
    source = excerpt(project.judged(), project.passage)
    with blaming(source.name):
        return tradition_text(source, args.length)


def _table(findings: Findings) -> str:
    lines = [findings.text.summary, "", "metric   accuracy   95 % interval   comparisons"]
    for metric, found in findings.ranking():
        lines.append(f"{metric:<9}{found.value:6.2f} %{found.interval:>16}{found.comparisons:>14,}")
    return "\n".join(lines)
