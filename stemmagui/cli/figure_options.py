"""Options for how a stemma is drawn."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from dataclasses import replace
from typing import Any, get_args

from stemmagui.figures.style import ColourBy, Family, Layout
from stemmagui.model.errors import StemmaError
from stemmagui.model.sigla import listed
from stemmagui.model.stemma import Stemma
from stemmagui.project.state import Project

_SETTINGS = ("layout", "colour_by", "branch_lengths", "centuries", "paged", "width_mm")


def add_figure(parser: ArgumentParser) -> None:
    """Every option defaults to the project's own setting, where INPUT is a project."""
    add = parser.add_argument_group("figure").add_argument
    add("--layout", choices=get_args(Layout), help="default: auto, which suits the size")
    add("--colour-by", choices=get_args(ColourBy), help="default: reference")
    add("--branch-lengths", action=BooleanOptionalAction, help="draw the lines to scale")
    add("--centuries", action=BooleanOptionalAction, help="set the witnesses at their dates")
    add("--paged", action=BooleanOptionalAction, help="fit A4 pages (default), or one large sheet")
    add("--width", dest="width_mm", type=float, metavar="MM", help="of the column to fit")
    for option, meaning in (
        ("--family", "name these witnesses, for --colour-by family"),
        ("--fold", "name these witnesses, and draw them as one node"),
        ("--fold-branch", "fold the smallest branch that holds these witnesses"),
    ):
        add(option, action="append", default=[], type=_family, metavar="NAME=A,B", help=meaning)


def styled(project: Project, args: Namespace, stemma: Stemma) -> Project:
    """With the figure's options applied. `stemma` is the one to be drawn."""
    given: dict[str, Any] = {n: v for n in _SETTINGS if (v := getattr(args, n)) is not None}
    style = replace(project.style, **given)
    for family in *args.family, *args.fold, *args.fold_branch:
        if unknown := family.witnesses.difference(stemma.witnesses):
            raise StemmaError(f"The stemma has no witness {listed(unknown)} for {family.name}.")
    for family in args.family:
        style = style.with_family(replace(family, folded=False))
    for family in args.fold:
        style = style.with_family(family)
    for family in args.fold_branch:
        holding = (group for group in stemma.groups.values() if group >= family.witnesses)
        branch = min(holding, key=len, default=family.witnesses)
        style = style.with_family(replace(family, witnesses=branch))
    return replace(project, style=style)


def _family(text: str) -> Family:
    name, _, sigla = text.partition("=")
    witnesses = frozenset(filter(None, map(str.strip, sigla.split(","))))
    if not name.strip() or not witnesses:
        raise ArgumentTypeError("write it as NAME=SIGLA, such as Byz=18,35,1175")
    return Family(name.strip(), witnesses)
