"""`stemmagui convert`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stemmagui.cli.options import add_input, add_output, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.formats.writing import COLLATION_WRITERS, collation_notices, write_collation
from stemmagui.model.errors import FileError
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser, COLLATION_WRITERS)


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, COLLATION_WRITERS)
    source = opened(args, job)[0].excerpt()
    if not (collation := source.collation):
        raise FileError(
            source.name, "It holds distances but no readings. `stemmagui distances` writes those."
        )
    files: dict[Path, bytes] = {}
    notices = source.notices
    for path in args.output:
        files |= write_collation(collation, path, job, source.catalogue, source.edition)
        notices += collation_notices(collation, path.suffix)
    written = [str(path) for path in files]
    data = {"witnesses": collation.witnesses, "places": collation.places, "files": written}
    return Output("", data, notices, files)
