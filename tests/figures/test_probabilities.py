from dataclasses import replace

import pytest

from stemmagui.figures.figure import Text
from stemmagui.figures.stemma import Colouring, draw_stemma
from stemmagui.figures.style import Family, FigureStyle
from stemmagui.model.claims import Rooting
from stemmagui.model.standing import Standing
from tests.claims import CLAIMS, STEMMA

STANDING = Standing.of(STEMMA, CLAIMS)


def texts(role, standing=STANDING, **style):
    shapes = draw_stemma(STEMMA, FigureStyle(**style), standing=standing).figure.shapes
    return sorted(s.plain for s in shapes if isinstance(s, Text) and s.role == role)


@pytest.mark.parametrize("layout", ["top-down", "left-to-right", "radial"])
def test_each_kind_of_probability_has_its_own_mark(layout):
    assert texts("support", layout=layout) == ["100", "71"]
    assert texts("descriptus", layout=layout) == ["64%", "87%"]
    assert texts("root", layout=layout) == ["root 20%"]
    assert texts("rival", layout=layout) == ["12%?", "18%?"]
    drawing = draw_stemma(STEMMA, FigureStyle(layout=layout), standing=STANDING)
    assert drawing.frames.keys() == {"M", "V"}
    assert not drawing.frames["M"].overlaps(drawing.frames["V"])
    assert not any(drawing.copy_at(frame.middle, 2) for frame in drawing.frames.values())


def test_the_letter_of_a_reading_is_not_drawn_over_a_frame():
    colouring = Colouring({"M": 1}, "At 7:", ("lux", "lex"), frozenset("M"))
    drawing = draw_stemma(STEMMA, FigureStyle(), colouring=colouring, standing=STANDING)
    assert drawing.frames.keys() == {"V"}


def test_no_style_hides_the_doubt_about_the_root():
    caption = " ".join(texts("rooting", key=False, support=False))
    assert "uncertain" in caption and "20%" in caption


def test_a_chosen_root_has_no_probability():
    chosen = Standing.of(STEMMA, replace(CLAIMS, rooting=Rooting(100, grounds={"choice": 1e6})))
    assert texts("rooting", chosen) == ["The place of the archetype is the editor’s choice."]
    assert not texts("root", chosen)


def test_what_is_folded_or_collapsed_has_no_mark():
    assert not texts("descriptus", families=(Family("u", frozenset("MUV"), folded=True),))
    assert texts("rival", least_support=80) == ["12%?"]


def test_the_sentences_tell_what_is_drawn_from_what_is_doubted():
    assert list(STANDING.ground_sentences()) == [
        "For it: the dates and kinds of the witnesses.",
        "Against it: the witnesses’ distances from it.",
    ]
    assert list(STANDING.rival_sentences()) == [
        "Otherwise it is on the branch to A, B (18%); or at C itself (12%)."
    ]
    assert [STANDING.line_of(claim) for claim in CLAIMS.descripti] == ["M", "V", None]
    drawn, suspected = map(STANDING.mixture_sentence, CLAIMS.mixtures)
    assert drawn.startswith("Contamination: B → C, by correction throughout, in 40%")
    assert suspected.startswith("Suspected, and not drawn: A → V, by a shift")
