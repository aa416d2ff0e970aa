"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import DISTANCES, METHODS, TREATMENTS
from stemmagui.analysis.result import Result
from stemmagui.api.opening import confined, informed, open_project, with_reference
from stemmagui.cli.import_options import add_import_options, import_settings
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.model.errors import Notice
from stemmagui.preparation.normalisation import DEFAULT_RULES, RULES
from stemmagui.project.state import Project
from stemmagui.runtime.job import Job


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument(
        "input",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="a collation, a folder or several files of transcriptions, or a saved project",
    )
    parser.add_argument(
        "--passage",
        metavar="FROM..TO",
        help="only these loci or places, such as Mk.1..Mk.5.30 or 1..200",
    )
    add_import_options(parser)
    add_scholarship(parser)


def add_scholarship(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("what the editor knows").add_argument
    add(
        "--catalogue",
        type=Path,
        metavar="FILE",
        help="a table with the column siglum and any of date, earliest, latest, kind, shelfmark",
    )
    add(
        "--edition",
        type=lambda text: text if text == "none" else Path(text),
        metavar="FILE",
        help="the editor's own text, which is no witness; none ignores the file's lemmata",
    )
    add(
        "--ignore",
        action="append",
        default=[],
        metavar="KIND",
        help="a kind of the file's own judgements, as info lists them; may be repeated",
    )


def add_output(parser: ArgumentParser, suffixes: Iterable[str], required: bool = True) -> None:
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        required=required,
        type=Path,
        metavar="FILE",
        help=f"where to write; may be repeated; the ending picks the format: {' '.join(suffixes)}",
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="let the output replace an input or a project"
    )


def add_reference(parser: ArgumentParser) -> None:
    parser.add_argument("--reference", type=Path, metavar="FILE", help="a stemma to score against")


def add_recipe(parser: ArgumentParser, distance: str = Recipe.distance) -> None:
    """Every option defaults to the project's own setting, where INPUT is a project."""
    group = parser.add_argument_group("analysis")
    group.add_argument("--method", choices=METHODS, help=f"default: {Recipe.method}")
    group.add_argument("--distance", choices=DISTANCES, help=f"default: {distance}")
    group.add_argument("--compressor", choices=COMPRESSORS, help=f"default: {Recipe.compressor}")
    group.add_argument(
        "--missing",
        choices=TREATMENTS,
        help="; ".join(f"{name}: {t.title.lower()}" for name, t in TREATMENTS.items())
        + f" (default: {Recipe.missing})",
    )
    group.add_argument(
        "--normalise",
        type=_rules,
        metavar="RULES",
        help=f"none, or some of {','.join(RULES)} (default: {','.join(DEFAULT_RULES)})",
    )
    group.add_argument(
        "--replace",
        dest="replacements",
        action="append",
        type=_replacement,
        metavar="OLD=NEW",
        help="a spelling rule of your own; may be repeated",
    )
    group.add_argument("--draws", type=int, metavar="N", help="repeat an imputation N times")
    group.add_argument("--seed", type=int, metavar="N", help=f"default: {Recipe.seed}")


def opened(args: Namespace, job: Job) -> tuple[Project, tuple[Result, ...]]:
    """INPUT as a project, with the options applied, and the results that it has stored.

    What was opened is noted in `args`, for its notices to be shown and its files to be spared.
    """
    found = open_project(args.input, import_settings(args), job)
    found = informed(found, args.catalogue, args.edition, args.ignore, job)
    args.opened = confined(found, args.passage)
    project, results = args.opened.project, found.runs
    given: dict[str, Any] = {
        option.name: tuple(value) if isinstance(value, list) else value
        for option in fields(Recipe)
        if (value := getattr(args, option.name, None)) is not None
    }
    project = replace(project, recipe=replace(project.recipe, **given))
    if reference := getattr(args, "reference", None):
        project = with_reference(project, reference)
    return project, results


def idle_options(args: Namespace, recipe: Recipe) -> list[Notice]:
    """The options that were given although the method has no use for them."""
    method = METHODS[recipe.method]
    idle = {
        "--distance": args.distance and not method.from_distances,
        "--compressor": args.compressor and not recipe.compresses,
        "--missing keep": args.missing == "keep" and not method.from_distances,
        "--draws": args.draws and not recipe.imputes,
    }
    return [
        Notice(f"{option} has no effect on this run ({recipe.title}).")
        for option, unused in idle.items()
        if unused
    ]


def _rules(text: str) -> list[str]:
    return [] if text == "none" else text.replace(",", " ").split()


def _replacement(text: str) -> tuple[str, str]:
    old, equals, new = text.partition("=")
    if not old or not equals:
        raise ArgumentTypeError("write it as OLD=NEW, such as ae=e")
    return old, new
