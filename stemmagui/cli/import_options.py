"""The options that override a reader's guesses, shared by every command that reads a collation."""

import argparse
from dataclasses import fields
from typing import Any, get_args

from stemmagui.model.source import (
    Blanks,
    Ditto,
    ImportSettings,
    Layer,
    Orientation,
    Role,
    Siglum,
    Uncited,
)

_SEPARATORS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "bar": "|", "space": " "}


def add_import_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading the input (each is guessed unless given)").add_argument
    switch = argparse.BooleanOptionalAction
    add("--encoding", help="the text encoding, such as utf-8 or cp1253")
    add("--separator", type=_separator, help="tab, comma, semicolon, bar, space or a character")
    add("--quoting", action=switch, help="whether quotation marks enclose cells")
    add("--sheet", help="the workbook's sheet, by name or by number from 1")
    add("--first-row", type=_from_one, metavar="N", help="the row at which the table starts")
    add("--orientation", choices=get_args(Orientation), help="where a table has its witnesses")
    add("--loci", type=int, metavar="N", help="how many leading columns or rows name the places")
    add("--coded", action=switch, help="whether the cells are state codes rather than words")
    for gap, article in (("lacuna", "a"), ("omission", "an")):
        add(
            f"--{gap}-marker",
            dest=f"{gap}_markers",
            action="append",
            metavar="TEXT",
            help=f"a cell that marks {article} {gap}; may be repeated, and '' means none",
        )
    add("--blanks", choices=get_args(Blanks), help="what an empty cell means")
    add("--long-run", type=_from_one, metavar="N", help="the fewest blanks that make a lacuna")
    add("--ditto", choices=get_args(Ditto), help="whose reading a ditto sign, or a blank, repeats")
    add("--uncited", choices=get_args(Uncited), help="what a witness reads where TEI omits it")
    add("--layer", choices=get_args(Layer), help="the first hand (default) or the corrected text")
    add("--fold-hands", action=switch, help="whether sigla such as 700-c are hands of 700")
    add(
        "--siglum",
        dest="sigla",
        action="append",
        type=_siglum,
        metavar="NAME=ROLE",
        help="manuscript, sporadic, print, version, quotation, edition, reconstruction, "
        "group, other, first-hand:SIGLUM or corrector:SIGLUM; may be repeated",
    )


def import_settings(args: argparse.Namespace) -> ImportSettings:
    given: dict[str, Any] = {
        field.name: getattr(args, field.name) for field in fields(ImportSettings)
    }
    for name, value in given.items():
        if isinstance(value, list):
            given[name] = tuple(filter(None, value))
    return ImportSettings(**given)


def _separator(text: str) -> str:
    if len(mark := _SEPARATORS.get(text.lower(), text)) != 1:
        raise argparse.ArgumentTypeError(f"“{text}” is not one character or the name of one")
    return mark


def _from_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from 1")
    return int(text)


def _siglum(text: str) -> Siglum:
    name, _, meaning = text.rpartition("=")
    wanted, _, manuscript = meaning.partition(":")
    if name and meaning == "sporadic":
        return Siglum(name, sporadic=True)
    roles: tuple[Role, ...] = get_args(Role)
    for role in roles:
        if name and role == wanted and bool(manuscript) == (role in ("first-hand", "corrector")):
            return Siglum(name, role, manuscript)
    raise argparse.ArgumentTypeError(f"“{text}” is not like Ac=corrector:A or ed=other")
