"""`stemmagui report`"""

from argparse import ArgumentParser, Namespace

from stemmagui.cli.options import add_input, add_output, add_recipe, add_reference, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.running import result_of
from stemmagui.model.errors import FileError, NoAnswerError
from stemmagui.report.html import report_bytes
from stemmagui.report.preface import method_paragraph
from stemmagui.runtime.job import Job

_SUFFIXES = [".html", ".htm"]


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_reference(parser)
    add_output(parser, _SUFFIXES)
    add_recipe(parser)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, _SUFFIXES)
    project, stored = opened(args, job)
    try:
        result = result_of(project, stored, job)
    except FileError as error:
        if not (project.draft and isinstance(error.__cause__, NoAnswerError)):
            raise
        result = None
    return Output(
        "",
        {"paragraph": method_paragraph(project, result)},
        [*project.source.notices, *(result.notices if result else ())],
        dict.fromkeys(args.output, report_bytes(project, result, job)),
    )
