from itertools import pairwise

import pytest

from stemmagui.figures.figure import Rect, Text
from stemmagui.figures.heatmap import Heatmap, heatmap_figure
from stemmagui.figures.lettering import text_width
from stemmagui.model.collation import Collation


def figure_of(witnesses):
    """The nth witness differs at n % 5 places."""
    texts = [[f"y{w}"] * (w % 5) + ["x"] * (300 - w % 5) for w in range(witnesses)]
    loci = [f"Book.{place // 30 + 1}.{place % 30 + 1}" for place in range(300)]
    collation = Collation.from_texts([f"MS {w}" for w in range(witnesses)], texts, loci)
    return heatmap_figure(Heatmap.of_agreement(collation, collation.states, 0))


def shapes(figure, kind, role):
    return [shape for shape in figure.shapes if isinstance(shape, kind) and shape.role == role]


@pytest.mark.parametrize("witnesses", [3, 37, 105, 106, 200])
def test_it_fits_a_page_with_legible_sigla_and_loci(witnesses):
    figure = figure_of(witnesses)
    assert figure.width <= 595 - 56
    assert figure.height <= 842 - 56
    sigla = shapes(figure, Text, "siglum")
    assert [text.plain for text in sigla] == [f"MS {w}" for w in range(witnesses)]
    assert min(text.size for text in sigla) >= 6
    for one, other in pairwise(sorted(sigla, key=lambda text: (text.x, text.y))):
        assert other.x >= one.x + text_width(one.plain, one.size) or other.y - one.y >= one.size
    loci = shapes(figure, Text, "place")
    assert loci[0].plain == "Book.1.1"
    assert all(a.x + text_width(a.plain, a.size) < b.x for a, b in pairwise(loci))


def test_a_bar_shows_how_much_each_witness_differs():
    widths = [bar.width for bar in shapes(figure_of(5), Rect, "differs")]
    assert [width / widths[0] for width in widths] == pytest.approx([1, 2, 3, 4])
