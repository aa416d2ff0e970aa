"""Chooses the layout that suits a stemma's size, and says so if paper cannot hold it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from stemmagui.figures.stemma.brief import Brief
from stemmagui.figures.stemma.layout import Spacing
from stemmagui.figures.stemma.left_to_right import in_columns, in_one_piece
from stemmagui.figures.stemma.page import MARGIN, SIGLUM_SIZE, Page
from stemmagui.figures.stemma.paper import POINTS_PER_MM, Paper
from stemmagui.figures.stemma.radial import radial
from stemmagui.figures.stemma.top_down import top_down
from stemmagui.figures.style import FigureStyle

_FEW_WITNESSES = 20
_MOST_TOP_DOWN = 60
_MOST_RADIAL = 250


def fitted(brief: Brief) -> Page:
    """The first layout that fits in legible type, or else the first that was tried."""
    unmoved = replace(brief, style=replace(brief.style, nudges={}))
    tries = _tries(unmoved, brief)
    first = next(tries)
    page = next((page for page, fits in chain([first], tries) if fits), first[0])
    page.frame(sorted(brief.folds))
    return page


def oversize(page: Page, style: FigureStyle) -> tuple[str, ...]:
    if _fits(page, Paper.of(style)) or _fits(page, Paper.of(style, turned=True)):
        return ()
    size = " × ".join(f"{side * page.scale / POINTS_PER_MM:.0f}" for side in _sheet(page))
    room = f"the column of {style.width_mm:g} mm" if style.width_mm else "an A4 page"
    other = "" if style.layout == "auto" else "let the layout suit the size, "
    return (
        f"With sigla of {page.scale * SIGLUM_SIZE:.3g} pt the figure takes {size} mm, too much "
        f"for {room}. To make it fit, {other}fold families or show less.",
    )


def _sheet(page: Page) -> tuple[float, float]:
    return page.width, min(page.breaks, default=page.height)


def _fits(page: Page, paper: Paper) -> bool:
    width, height = _sheet(page)
    return paper.holds(width * page.scale, height * page.scale)


def _tries(brief: Brief, nudged: Brief) -> Iterator[tuple[Page, bool]]:
    layout, size, paper = brief.style.layout, len(brief.tree.witnesses), Paper.of(brief.style)
    auto = layout == "auto"
    if layout == "top-down" or (auto and size <= _MOST_TOP_DOWN and not brief.lengths):
        for sheet, spacing, least in _top_down_settings(brief, paper):
            page = top_down(brief, sheet, spacing)
            fits = _fits(page, sheet) and page.scale >= least
            # A nudge has no say in the choice, or it might take its own layout away.
            yield (top_down(nudged, sheet, spacing) if nudged.style.nudges else page), fits
    if auto or layout == "left-to-right":
        yield (page := in_one_piece(brief, paper)), _fits(page, paper)
    if layout == "radial" or (auto and size <= _MOST_RADIAL and not brief.years):
        yield (page := radial(brief, paper)), _fits(page, paper)
    if (auto or layout == "left-to-right") and (parted := in_columns(brief, paper)):
        yield parted, True


def _top_down_settings(brief: Brief, paper: Paper) -> Iterator[tuple[Paper, Spacing, float]]:
    """To fit, the type shrinks; then the page is turned; then branches move below each other."""
    style, chosen = brief.style, brief.style.layout == "top-down"
    loose = Spacing(gap=11) if len(brief.tree.witnesses) <= _FEW_WITNESSES else Spacing()
    sheets = [paper] if style.width_mm else [paper, Paper.of(style, turned=True)]
    for sheet in sheets:
        yield sheet, loose, paper.comfortable
    if chosen or style.width_mm:
        least = paper.smallest if chosen else 0.95 * paper.comfortable
        for scale, sheet in product((paper.comfortable, paper.smallest), sheets[::-1]):
            yield sheet, Spacing.tight(sheet.width / scale - 4 * MARGIN), least
