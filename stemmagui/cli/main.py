"""Parses the command line and reports the outcome.

A command is a module of this package with `add_arguments(parser)` and `run(args, job) -> Output`.
"""

import argparse
import importlib
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from stemmagui.cli.output import Output
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.job import Job
from stemmagui.version import __version__

COMMANDS = {
    "info": "say what was read from a collation or a stemma file",
    "distances": "write the distances between the witnesses",
    "infer": "build a stemma",
    "network": "draw a split network (NeighborNet)",
    "imputation": "repeat the 2009 experiment: the raw and the imputed tree, side by side",
    "score": "compare two stemmata",
    "heatmap": "draw the map of missing text",
    "convert": "write the collation in another format",
    "evidence": "list the readings for and against a group",
    "relatives": "rank the others by their agreement with a witness",
    "grouping": "show how the witnesses group along the text",
    "edition": "reconstruct the archetype's text, and print it with its apparatus",
    "report": "write figures, tables and the method in one HTML file",
    "simulate": "make an artificial tradition with its true stemma",
    "metrics": "test string metrics on a parallel text",
}


def names_command(arguments: Sequence[str]) -> bool:
    return bool(arguments) and arguments[0] in COMMANDS


def window_arguments(arguments: Sequence[str]) -> tuple[list[Path], Path | None]:
    commands = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "stemmagui",
        usage="%(prog)s [INPUT] [--reference FILE]\n       %(prog)s COMMAND ...",
        description="Reconstructs the family tree of a text. Without a command, opens the window.",
        epilog=f"commands:\n{commands}\n\n`stemmagui COMMAND --help` lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("input", nargs="*", type=Path, metavar="INPUT", help="what to open")
    parser.add_argument("--reference", type=Path, metavar="FILE", help="a stemma to score against")
    parser.add_argument("--version", action="version", version=f"StemmaGUI {__version__}")
    args = parser.parse_args(arguments)
    if absent := [path for path in args.input if not path.exists()]:
        parser.error(f"{absent[0]} is neither a file nor a command ({', '.join(COMMANDS)})")
    return args.input, args.reference


def run(arguments: Sequence[str]) -> int:
    """Run a command, and give the exit status."""
    name, *rest = arguments
    command = importlib.import_module(f"stemmagui.cli.{name}")
    summary = COMMANDS[name]
    parser = argparse.ArgumentParser(
        f"stemmagui {name}", description=f"{summary[0].upper()}{summary[1:]}."
    )
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    parser.set_defaults(opened=None, overwrite=False)
    args = parser.parse_args(rest)
    if args.threads is not None and args.threads < 1:
        parser.error("--threads must be at least 1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        try:
            output = command.run(args, Job(_show_progress, args.threads))
        finally:
            _show_progress("", 0)
        _write(output, args)
    except StemmaError as error:
        print(f"stemmagui: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("stemmagui: There is not enough memory for this input.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    notices = [
        str(notice) for notice in (*(args.opened.notices if args.opened else ()), *output.notices)
    ]
    for notice in notices:
        print(notice, file=sys.stderr)
    if text := json.dumps({**output.data, "notices": notices}) if args.json else output.text:
        try:
            print(text, flush=True)
        except BrokenPipeError:  # a reader such as `head` has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _write(output: Output, args: argparse.Namespace) -> None:
    from stemmagui.api.overwriting import refuse_inputs, source_files
    from stemmagui.runtime.files import write_files

    read = [
        path
        for option, value in vars(args).items()
        for path in (value if isinstance(value, list) else [value])
        if option != "output" and isinstance(path, Path)
    ]
    read += source_files(args.opened.project.source) if args.opened else []
    # `infer` has seen to it that a project which is written back keeps all it held.
    guarded = [path for path in output.files if path.suffix.lower() != ".stemma"]
    if not args.overwrite:
        refuse_inputs(guarded, read, "--overwrite")
    write_files(output.files)


def _show_progress(stage: str, done: float) -> None:
    if sys.stderr.isatty():
        line = f"{stage}… {done:.0%}" if stage else ""
        print(f"\r{line:<60}\r", end="", file=sys.stderr, flush=True)
