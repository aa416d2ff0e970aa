"""Sizes on paper, and labels that keep clear of each other and of the lines, in every layout."""

from dataclasses import replace
from itertools import pairwise
from math import dist

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from stemmagui.figures.figure import Line, Text
from stemmagui.figures.lettering import text_width
from stemmagui.figures.palette import rgb
from stemmagui.figures.panels import panels
from stemmagui.figures.stemma import Colouring, draw_stemma, stemma_figure, styled_colouring
from stemmagui.figures.style import Family, FigureStyle
from stemmagui.model.catalogue import Record
from stemmagui.model.errors import StemmaError
from stemmagui.model.stemma import Link
from tests.figures.test_stemma_figure import SMALL, catalogued, texts
from tests.stemmata import grown, stemma

A4 = (595.3, 841.9)
LAYOUTS = ("top-down", "left-to-right", "radial")


def sigla(count):
    return [f"{'Chrysostom' * (n % 23 == 5)}{n * 7}" for n in range(count)]


def shaped(shape, count, seed):
    """Besides random stemmata, the extremes of breadth and of depth."""
    names = sigla(count)
    links = {
        "star": (f"*>{name}:50" for name in names),
        "comb": (f"*{n}>{name} *{n}>*{n + 1}:100" for n, name in enumerate(names[1:])),
        "chain": (f"{a}>{b}" for a, b in pairwise(names)),
    }
    if shape == "random":
        return grown(names, seed, contaminated=2)
    return stemma(" ".join(links[shape]) + f" *{count - 1}>0" * (shape == "comb"))


def frames(figure):
    """Of each piece of type, from the figure alone: its middle, heading and half sides."""
    for text in figure.shapes:
        if isinstance(text, Text):
            heading = np.exp(-1j * np.radians(text.angle))
            half = text_width(text.runs, text.size) / 2
            shift = {"start": half, "middle": 0, "end": -half}[text.anchor]
            middle = complex(text.x, text.y) + heading * (shift - 0.3j * text.size)
            yield text, middle, heading, half - 0.3, 0.37 * text.size


def assert_legible(figure):
    labels, middles, headings, across, up = map(np.array, zip(*frames(figure), strict=True))
    corners = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j])
    corners = corners.real * across[:, None] + 1j * corners.imag * up[:, None]
    corners = middles[:, None] + headings[:, None] * corners
    assert corners.real.min() > 0 and corners.real.max() < figure.width
    assert corners.imag.min() > 0 and corners.imag.max() < figure.height
    # Two rectangles are apart if a side of one has all of the other beyond it.
    seen = (corners[None] - middles[:, None, None]) / headings[:, None, None]
    apart = np.eye(len(labels), dtype=bool)
    for offsets, half in (seen.real, across[:, None]), (seen.imag, up[:, None]):
        apart |= (offsets.min(axis=2) >= half) | (offsets.max(axis=2) <= -half)
    assert not [(labels[i], labels[j]) for i, j in np.argwhere(~(apart | apart.T))][:1]
    lines = [s.points for s in figure.shapes if isinstance(s, Line) and s.role == "descent"]
    ink = np.concatenate(
        [
            np.linspace(complex(*a), complex(*b), int(dist(a, b) / 3) + 2)
            for points in lines
            for a, b in pairwise(points)
        ]
    )
    for label, *frame in zip(labels, middles, headings, across, up, strict=True):
        if label.role in ("witness", "lost", "fold"):
            assert label.size * figure.scale >= 6 - 1e-9
            offsets = (ink - frame[0]) / frame[1]
            assert not ((abs(offsets.real) < frame[2]) & (abs(offsets.imag) < frame[3])).any()


def on_a4(figure):
    return all(
        side * figure.scale <= room
        for page in figure.pages()
        for side, room in zip(sorted((page.width, page.height)), A4, strict=True)
    )


@settings(max_examples=25)
@given(
    st.sampled_from(["random", "star", "comb", "chain"]), st.integers(2, 250), st.integers(0, 99)
)
@example("random", 250, 0)
@example("star", 250, 0)
@example("comb", 250, 0)
@example("chain", 250, 0)
def test_up_to_250_witnesses_fit_one_page(shape, count, seed):
    tree = shaped(shape, count, seed)
    figure = stemma_figure(tree, coverage=dict.fromkeys(tree.witnesses, 0.5))
    assert on_a4(figure) and not figure.breaks and not figure.notices
    assert sorted(texts(figure, "witness")) == sorted(tree.witnesses)
    assert_legible(figure)


@pytest.mark.parametrize("shape", ["random", "star", "comb"])
def test_more_witnesses_run_over_pages_with_every_cut_numbered_twice(shape):
    tree = shaped(shape, 900, 1)
    figure = stemma_figure(tree)
    pages = figure.pages()
    assert 1 < len(pages) <= 12 and on_a4(figure) and not figure.notices
    assert sorted(s for page in pages for s in texts(page, "witness")) == sorted(tree.witnesses)
    tags = sorted(map(int, texts(figure, "tag")))
    assert tags[::2] == tags[1::2] == list(range(1, len(tags) // 2 + 1))
    for page in pages:
        assert_legible(page)
    assert len(panels([("a", figure), ("b", stemma_figure(SMALL))]).pages()) == len(pages) + 1


def test_the_lines_and_tags_of_a_cut_stemma_lead_from_each_exemplar_to_its_copies():
    tree = replace(grown(600, 3), contamination=())
    drawing = draw_stemma(tree, FigureStyle(letters=False))
    tags = [s for s in drawing.figure.shapes if isinstance(s, Text) and s.role == "tag"]
    for link in tree.descent:
        x, y = drawing.lines[link.copy][0]
        forks = drawing.forks[link.exemplar]
        touched = any(a[0] <= x <= b[0] and a[1] <= y <= b[1] for a, b in forks)
        assert touched or dist((x, y), drawing.boxes[link.exemplar].middle) < 0.01
    ends = {name: [p for fork in forks for p in fork] for name, forks in drawing.forks.items()}
    owners = {}
    for tag in tags:
        at = tag.x, tag.y - 3
        near = {n for n, own in ends.items() if any(abs(dist(at, p) - 9.5) < 0.01 for p in own)}
        owners[tag.plain] = owners.get(tag.plain, near) & near
    assert owners and all(owners.values())


def test_contamination_between_pages_is_named():
    tree = shaped("comb", 400, 0)
    tree = replace(tree, contamination=tuple(Link("7", w) for w in tree.witnesses[1::40]))
    drawing = draw_stemma(tree)
    key = " ".join(texts(drawing.figure, "key"))
    assert 0 < len(drawing.routes) < len(tree.contamination)
    for link in tree.contamination:
        assert (link in drawing.routes) != any(f" 7 > {link.copy}{end}" in key for end in ";.")


@settings(max_examples=60)
@given(
    st.sampled_from(LAYOUTS),
    st.integers(2, 130),
    st.integers(0, 999),
    st.sampled_from(["", "centuries", "branch_lengths"]),
    st.sampled_from([None, 85.0]),
    st.booleans(),
)
def test_any_choice_is_legible_and_fits_or_says_so(layout, count, seed, scale, width, folded):
    tree = grown(sigla(count), seed, contaminated=2)
    family = Family("Byz", frozenset(tree.witnesses[: count * 2 // 3]), folded)
    style = FigureStyle(layout=layout, width_mm=width, families=(family,), support=False)
    style = replace(style, **{scale: True} if scale else {"support": layout != "top-down"})
    dates = {siglum: 300 + 137 * n % 1200 for n, siglum in enumerate(tree.witnesses[::2])}
    drawing = draw_stemma(tree, style, dict.fromkeys(tree.witnesses, 1), None, catalogued(dates))
    figure = drawing.figure
    assert drawing.layout == layout
    assert_legible(figure)
    in_column = not width or figure.width * figure.scale < width / 25.4 * 72 + 1
    assert figure.notices or (on_a4(figure) and in_column)
    hidden = [siglum for fold in drawing.folds.values() for siglum in fold.witnesses]
    assert sorted(texts(figure, "witness") + hidden) == sorted(tree.witnesses)
    assert family.witnesses.issuperset(hidden)
    for name in tree.witnesses:
        assert drawing.copy_at(drawing.boxes[name].middle, 0) == drawing.shown_as(name)


def test_a_layout_too_large_for_the_page_keeps_its_type_and_says_so():
    tree = grown(400, 0)
    figure = stemma_figure(tree, FigureStyle(layout="radial"))
    assert figure.scale == 0.6 and "too much for an A4 page" in figure.notices[0]
    assert all(s.size * figure.scale >= 6 for s in figure.shapes if s.role == "key")
    poster = stemma_figure(tree, FigureStyle(paged=False))
    assert poster.scale == 1 and not (poster.notices or poster.breaks or texts(poster, "tag"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_lines_are_as_long_as_their_branches(layout):
    lengths = {"*1": 2.0, "A": 1.0, "B": 4.0, "C": 3.0}
    tree = stemma("*>*1 *1>A *1>B *>C")
    tree = replace(tree, descent=tuple(replace(k, length=lengths[k.copy]) for k in tree.descent))
    drawing = draw_stemma(tree, FigureStyle(layout=layout, branch_lengths=True))
    ruler = next(s for s in drawing.figure.shapes if s.role == "ruler")
    unit = dist(*ruler.points[1:3]) / float(*texts(drawing.figure, "ruler"))
    for name, length in lengths.items():
        assert dist(*drawing.lines[name]) == pytest.approx(length * unit, abs=3)
    without = stemma_figure(SMALL, FigureStyle(layout=layout, branch_lengths=True))
    assert "do not show branch lengths" in " ".join(texts(without, "key"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_century_scale_has_straight_lines_and_witnesses_in_their_centuries(layout):
    dates = {"A": 930, "B": 1270, "C": 1150, "D": 1050, "E": 1450, "F": 1330}
    style = FigureStyle(layout=layout, centuries=True)
    drawing = draw_stemma(SMALL, style, catalogue=catalogued(dates))
    assert {len(line) for line in drawing.lines.values()} == {2}
    names = [s for s in drawing.figure.shapes if isinstance(s, Text) and s.role == "century"]
    assert " ".join(name.plain.removeprefix("s. ") for name in names) == "X XI XII XIII XIV XV"
    ring = next(s for s in drawing.figure.shapes if s.role == "century")
    along = {
        "top-down": lambda at: at[1] + 7,
        "left-to-right": lambda at: at[0],
        "radial": lambda at: dist(at, (ring.x, ring.y)),
    }[layout]
    middles = [along((name.x, name.y - 3.2 - 7 * (layout == "top-down"))) for name in names]
    for siglum, year in dates.items():
        offsets = np.abs(np.subtract(middles, along(drawing.lines[siglum][-1])))
        assert offsets.argmin() == year // 100 - 9


def test_a_fold_holds_whole_branches_of_its_family_and_nothing_else():
    tree = stemma("*>*1:80 *1>A *1>B *>C *>D D>E D>X *>Y", "A>Y A>B")
    style = FigureStyle(families=(Family("Byz", frozenset("ABCDEZ")),))
    drawing = draw_stemma(tree, style)
    assert texts(drawing.figure, "fold") == ["Byz (3)"] and not texts(drawing.figure, "support")
    assert sorted(texts(drawing.figure, "witness")) == list("DEXY")
    assert drawing.boxes["A"] == drawing.boxes["C"] and list(drawing.routes) == [Link("A", "Y")]
    for kinds, coloured in ({"A": 0, "B": 0, "C": 0}, True), ({"*1": 0, "A": 0, "B": 0}, False):
        figure = stemma_figure(tree, style, colouring=Colouring(kinds))
        label = next(s for s in figure.shapes if isinstance(s, Text) and s.role == "fold")
        assert (label.fill != "#000000") == coloured


def inks(style, catalogue):
    figure = stemma_figure(SMALL, style, None, styled_colouring(SMALL, style, catalogue))
    return {s.plain: s.fill for s in figure.shapes if s.role == "witness"}, texts(figure, "legend")


def test_colours_by_date_kind_and_family():
    ink, legend = inks(FigureStyle(colour_by="date"), catalogued({"A": 950, "B": 1250, "C": 990}))
    assert legend == ["Date:", "s. X", "s. XIII"] and ink["D"] == "#000000"
    assert ink["A"] == ink["C"] and sum(rgb(ink["A"])) < sum(rgb(ink["B"]))
    ink, legend = inks(FigureStyle(colour_by="kind"), {"A": Record(kind="version")})
    assert legend == ["Kind:", "manuscript", "version"] and ink["A"] != ink["B"] == ink["C"]
    families = Family("Kr", frozenset("B"), False), Family("Byz", frozenset("ABC"), False)
    ink, legend = inks(FigureStyle(colour_by="family", families=families), {})
    assert legend == ["Family:", "Byz", "Kr"] and ink["B"] != ink["A"] == ink["C"] != ink["D"]


@pytest.mark.parametrize(("extant", "drawn"), [("A", ["[X]", "β"]), ("δ", ["[X]", "[β]"])])
def test_without_colour_lost_sigla_differ_from_extant_ones(extant, drawn):
    tree = replace(stemma(f"*1>{extant} *1>*2 *2>B *2>C"), lost={"*1": "X", "*2": "β"})
    figure = stemma_figure(tree, FigureStyle(colour=False, italic=True))
    assert texts(figure, "lost") == drawn
    fills = {
        role: {s.fill for s in figure.shapes if s.role == role} for role in ("lost", "witness")
    }
    assert fills["lost"].isdisjoint(fills["witness"])


def test_lost_copies_are_lettered_unless_they_are_too_many():
    assert texts(stemma_figure(SMALL), "lost") == ["ω", "α"]
    assert not texts(stemma_figure(SMALL, FigureStyle(letters=False)), "lost")
    assert not texts(stemma_figure(shaped("comb", 60, 0)), "lost")


@pytest.mark.parametrize("wrong", [{"layout": "round"}, {"colour_by": "x"}, {"width_mm": np.nan}])
def test_a_style_that_cannot_be_drawn_is_refused(wrong):
    with pytest.raises(StemmaError):
        FigureStyle(**wrong)
