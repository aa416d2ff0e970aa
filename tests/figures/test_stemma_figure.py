from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.figures.figure import Line, Rect, Text
from stemmagui.figures.palette import rgb
from stemmagui.figures.panels import panels
from stemmagui.figures.stemma import (
    Colouring,
    branch_colouring,
    draw_stemma,
    drawn_order,
    stemma_figure,
)
from stemmagui.figures.style import FigureStyle, nudge_key
from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.catalogue import Date, Record
from tests.stemmata import grown, stemma

SMALL = stemma("*1>A *1>*2:90 *2>B *2>C *1>D:40 D>E D>F", "A>E")


def catalogued(years):
    return {siglum: Record(Date(year - 20, year + 20)) for siglum, year in years.items()}


def texts(figure, role):
    return [s.plain for s in figure.shapes if isinstance(s, Text) and s.role == role]


def inked(figure):
    """Points along every line of descent and contamination."""
    t = np.linspace(0, 1, 200)[:, None]
    for line in figure.shapes:
        if isinstance(line, Line) and line.role in ("descent", "contamination"):
            points = np.array(line.points)
            if line.curved:
                yield (
                    np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
                    @ points
                )
            else:
                yield from (
                    a + (b - a) * t[:: 199 if len(points) > 9 else 1] for a, b in pairwise(points)
                )


def assert_clear(drawing):
    figure, boxes = drawing.figure, list(drawing.boxes.values())
    for a, b in combinations(boxes, 2):
        assert a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top
    x, y = np.concatenate(list(inked(figure))).T
    for name, box in drawing.boxes.items():
        assert 0 < box.left < box.right < figure.width and 0 < box.top < box.bottom < figure.height
        if drawing.tree.label(name):
            assert not ((box.left < x) & (x < box.right) & (box.top < y) & (y < box.bottom)).any()
    for link in drawing.tree.descent:
        assert drawing.boxes[link.exemplar].bottom < drawing.boxes[link.copy].top


@given(st.integers(2, 40), st.integers(0, 999), st.sampled_from([None, 85.0]), st.booleans())
def test_no_label_is_overlapped_or_crossed(witnesses, seed, width, dated):
    tree = grown([f"W{'m' * (n % 7 == 0) * 9}{n}" for n in range(witnesses)], seed, contaminated=3)
    dates = {siglum: 900 + 137 * n % 600 for n, siglum in enumerate(tree.witnesses[::2])}
    style = FigureStyle(width_mm=width, centuries=dated, layout="top-down")
    assert_clear(
        draw_stemma(tree, style, dict.fromkeys(tree.witnesses, 0.5), None, catalogued(dates))
    )


@pytest.mark.parametrize("name", ["samples/dorfbauer_2015.gv", "data/heinrichi/heinrichi.graph"])
def test_published_stemmata_are_clear_and_whole(shared, name):
    tree, _ = read_stemma(shared / name)
    drawing = draw_stemma(tree)
    assert_clear(drawing)
    assert set(drawing.routes) == set(tree.contamination)
    assert sorted(texts(drawing.figure, "witness")) == sorted(tree.witnesses)


@pytest.mark.parametrize("witnesses", [8, 150])
def test_type_stays_legible_in_a_column(witnesses):
    tree = grown(witnesses, 4)
    drawing = draw_stemma(
        tree, FigureStyle(width_mm=175, layout="top-down"), dict.fromkeys(tree.witnesses, 1)
    )
    figure = drawing.figure
    assert_clear(drawing)
    assert figure.width * figure.scale == pytest.approx(175 / 25.4 * 72)
    assert 6 <= 10 * figure.scale <= 10


def test_the_picture_does_not_depend_on_the_order_of_the_witnesses():
    tree = grown(20, 1, contaminated=2)
    turned = replace(tree, witnesses=tree.witnesses[::-1], descent=tree.descent[::-1])
    assert stemma_figure(turned) == stemma_figure(tree)
    assert drawn_order(stemma("*>C *>*2 *2>D *2>A *>B")) == ("A", "D", "B", "C")


def test_what_the_figure_shows():
    figure = stemma_figure(SMALL, coverage={"A": 1, "B": 0.25})
    assert sorted(texts(figure, "witness")) == list("ABCDEF")
    assert sorted(texts(figure, "support")) == ["40", "90"]
    short, full = sorted(s.width for s in figure.shapes if s.role == "extant")
    assert short / full == 0.25
    assert [s.dashed for s in figure.shapes if s.role == "contamination"] == [True]
    assert not texts(figure, "provisional")
    assert "provisional" in " ".join(
        texts(stemma_figure(replace(SMALL, rooted=False)), "provisional")
    )


def test_a_chain_of_lost_copies_shows_its_support_once():
    chain = stemma("*>A *>*1:80 *1>*2:80 *2>*3:80 *3>B *3>C")
    assert texts(stemma_figure(chain), "support") == ["80"]


def test_the_style_hides_and_collapses():
    bare = stemma_figure(SMALL, FigureStyle(bars=False, support=False, key=False), {"A": 1})
    assert {shape.role for shape in bare.shapes}.isdisjoint({"bar", "support", "key"})
    assert texts(stemma_figure(SMALL, FigureStyle(least_support=50)), "support") == ["90"]


def test_italic_and_superscript_sigla():
    figure = stemma_figure(stemma("M2>V^ac M2>1739"), FigureStyle(italic=True, superscript=True))
    runs = [
        [(r.text, r.italic, r.superscript) for r in s.runs]
        for s in figure.shapes
        if s.role == "witness"
    ]
    assert [("M", True, False), ("2", False, True)] in runs
    assert [("V", True, False), ("ac", False, True)] in runs
    assert [("1739", True, False)] in runs


def test_witnesses_stand_in_their_centuries():
    dates = {"A": 950, "B": 1250, "D": 1450, "E": 1150}
    drawing = draw_stemma(SMALL, FigureStyle(centuries=True), catalogue=catalogued(dates))
    scale = {
        s.plain: s.y for s in drawing.figure.shapes if isinstance(s, Text) and s.role == "century"
    }
    for siglum, century in ("A", "s. X"), ("B", "s. XIII"), ("E", "s. XII"):
        assert drawing.boxes[siglum].middle[1] == pytest.approx(scale[century], abs=6)
    remarks = " ".join(texts(drawing.figure, "key"))
    assert "Undated: C, F." in remarks and "to precede their copies: D." in remarks


def test_a_nudge_moves_one_copy_and_its_line():
    before = draw_stemma(SMALL, FigureStyle(letters=False))
    after = draw_stemma(SMALL, FigureStyle(letters=False, nudges={nudge_key(SMALL, "*2"): (3, 4)}))
    assert after.boxes["*2"] == pytest.approx(before.boxes["*2"].moved(3, 4))
    assert after.boxes["B"] == before.boxes["B"]
    assert after.lines["B"][0] == pytest.approx(after.boxes["*2"].middle)
    assert nudge_key(stemma("*1>*2 *2>A *2>B"), "*2") != nudge_key(SMALL, "*2")


def test_the_three_main_branches_of_heinrichi_are_carried_to_an_estimate(shared):
    truth, _ = read_stemma(shared / "data/heinrichi/heinrichi.graph")
    estimate, _ = read_stemma(shared / "data/heinrichi/rhm.nwk")
    kinds = branch_colouring(estimate, truth).kinds
    assert len(set(kinds.values())) == len({kinds["A"], kinds["S"], kinds["C"]}) == 3
    assert kinds["A"] == kinds["Z"] == kinds[estimate.link_above["K"].exemplar]
    assert "Da" not in kinds


def test_readings_have_letters_so_that_they_need_no_colour():
    colouring = Colouring({"A": 0, "*2": 1, "B": 1}, "At 7:", ("lux", "lex"), frozenset(["*2"]))
    figure = stemma_figure(SMALL, FigureStyle(colour=False), {"A": 1}, colouring)
    assert texts(figure, "legend") == ["At 7:", "a", "lux", "b", "lex"]
    assert texts(figure, "origin") == ["b"]
    used = {getattr(shape, part, None) for shape in figure.shapes for part in ("fill", "stroke")}
    assert all(len(set(rgb(colour))) == 1 for colour in used - {None})


def test_panels_keep_each_figure_at_its_size():
    small = stemma_figure(SMALL, FigureStyle(font_size=5), {"A": 1})
    large = stemma_figure(SMALL, coverage={"A": 1})
    both = panels([("One", small), ("Two", large)])
    assert both.width == 1.5 * large.width and texts(both, "heading") == ["One", "Two"]
    left, right = (s for s in both.shapes if isinstance(s, Rect) and s.role == "bar")
    assert right.width == 2 * left.width and left.x < large.width / 2 < right.x


@given(st.lists(st.booleans(), min_size=3, max_size=9))
def test_in_a_fan_each_support_value_is_nearest_to_its_own_line(ancestors):
    links = (f"*>W{n}:{n} W{n}>a{n} W{n}>b{n}" if a else f"*>W{n}" for n, a in enumerate(ancestors))
    drawing = draw_stemma(stemma(" ".join(links)))
    t = np.linspace(0, 1, 200)[:, None]
    fan = {name: np.array(drawing.lines[name]) for name in drawing.lines if name[0] == "W"}
    values = [s for s in drawing.figure.shapes if s.role == "support"]
    assert len(values) == sum(ancestors)
    for value in values:
        middle = value.x, value.y - 2.3
        gaps = {n: np.hypot(*(a + (b - a) * t - middle).T).min() for n, (a, b) in fan.items()}
        assert min(gaps, key=gaps.get) == f"W{value.plain}"


def test_the_key_explains_the_circles_and_breaks_between_sentences():
    lines = texts(stemma_figure(SMALL, FigureStyle(width_mm=60, letters=False), {"A": 1}), "key")
    assert lines[0].startswith("Circles: lost copies.")
    assert len(lines) > 1 and all(line.endswith(".") for line in lines)


def test_a_support_value_makes_way_for_the_letter_of_a_reading():
    colouring = Colouring({"D": 1}, "At 1:", ("arma", "alma"), frozenset("D"))
    assert texts(stemma_figure(SMALL, colouring=colouring), "support") == ["90"]
