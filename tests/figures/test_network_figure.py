from itertools import combinations

import numpy as np
import pytest
from lxml import etree

import stemmagui
from stemmagui import Distances, Job
from stemmagui.api.networks import NetworkSketch
from stemmagui.figures.network.style import NetworkStyle
from stemmagui.figures.style import FigureStyle
from stemmagui.figures.svg import to_svg
from stemmagui.model.catalogue import Record
from stemmagui.model.stemma import Link, Stemma
from tests.networks import circular_system, matrix_of, named, noisy


def drawn(distances, type_style=None, stemma=None, catalogue=None, **style):
    network, type_style = stemmagui.network(distances), type_style or FigureStyle()
    sketch = NetworkSketch(network, NetworkStyle(**style), type_style, catalogue or {}, stemma)
    return sketch.drawing(Job())


def key(drawing):
    return " ".join(shape.plain for shape in drawing.figure.shapes if shape.role == "key")


def crossings(first, second):
    """Of segments, given as rows × 2 ends × (x, y); touching is no crossing."""

    def straddled(lines, others):
        (x, y), to = (lines[:, 1] - lines[:, 0]).T, others[None] - lines[:, None, :1]
        sides = x[:, None, None] * to[..., 1] - y[:, None, None] * to[..., 0]
        return (sides.min(axis=2) < -1e-6) & (sides.max(axis=2) > 1e-6)

    return int((straddled(first, second) & straddled(second, first).T).sum())


def edges(layout):
    return np.stack([layout.tails, layout.tails + layout.steps[layout.owners]], axis=1)


@pytest.mark.parametrize("seed", range(4))
def test_the_drawing_is_planar_and_its_shortest_paths_are_the_distances(seed):
    networkx = pytest.importorskip("networkx")
    drawing = drawn(named(matrix_of(circular_system(14, 0.4, seed), 14)))
    layout, graph = drawing.layout, networkx.Graph()
    assert not crossings(edges(layout), edges(layout))
    for ends in edges(layout):
        graph.add_edge(*map(tuple, ends.round(5)), weight=np.hypot(*(ends[1] - ends[0])))
    for i, j in combinations(range(14), 2):
        ends = map(tuple, layout.tips[[i, j]].round(5))
        length = networkx.shortest_path_length(graph, *ends, weight="weight")
        assert length / layout.unit == pytest.approx(drawing.network.distances.values[i, j])


@pytest.mark.parametrize("style", [{}, {"hidden": 100, "own_branches": False}])
@pytest.mark.parametrize(
    "n, kinds, stem", [(2, 1, ""), (12, 12, ""), (40, 8, "Chrysostom "), (150, 40, "")]
)
def test_labels_touch_neither_one_another_nor_an_edge_nor_a_leader(n, kinds, stem, style):
    rows = np.arange(n) % kinds
    sigla = tuple(f"{stem}{w}" for w in range(n))
    drawing = drawn(Distances(sigla, noisy(kinds, n)[np.ix_(rows, rows)]), **style)
    labels, corners = drawing.labels, drawing.labels.corners()
    sides = np.stack([corners, np.roll(corners, 1, axis=1)], axis=2).reshape(-1, 2, 2)
    leaders = np.stack([drawing.layout.tips, labels.feet], axis=1)
    for others in sides, leaders, edges(drawing.layout):
        assert not crossings(sides, others)
    assert [labels.at(*middle) for middle in labels.middles] == list(range(n))
    assert ((corners > 0) & (corners < (drawing.figure.width, drawing.figure.height))).all()


def test_the_weakest_splits_are_hidden_and_the_key_says_so():
    drawing = drawn(named(noisy(20, 0)), hidden=50)
    weights, between = drawing.network.weights, ~drawing.network.trivial
    hidden = set(range(len(weights))) - set(drawing.layout.owners.tolist())
    assert len(hidden) == between.sum() // 2
    assert weights[list(hidden)].max() <= weights[between & drawing.shown].min()
    assert f"the weakest {len(hidden)} of {between.sum()} splits" in key(drawing)


def test_the_stemma_s_groups_are_counted_and_stressed():
    splits = {
        frozenset({1, 2}): 1,
        frozenset({3, 4}): 1,
        **{frozenset({w}): 1 for w in range(1, 6)},
    }
    links = "x0", "xy", "y1", "y2", "xz", "z4", "z5", "x3"
    stemma = Stemma(tuple("012345"), dict.fromkeys("xyz", ""), tuple(Link(*ends) for ends in links))
    drawing = drawn(named(matrix_of(splits, 6)), stemma=stemma)
    assert "1 of 2 are splits here" in key(drawing)
    assert sum(shape.role == "group" for shape in drawing.figure.shapes) == 1


def test_it_takes_the_figure_s_colours():
    catalogue = {"2": Record(kind="version")}
    figure = drawn(named(noisy(5, 0)), FigureStyle(colour_by="kind"), catalogue=catalogue).figure
    fills = {shape.plain: shape.fill for shape in figure.shapes if shape.role == "siglum"}
    assert fills["0"] == fills["1"] != fills["2"]


def test_it_fits_a_column_only_while_it_stays_legible():
    wide, narrow = (drawn(named(noisy(20, 0)), FigureStyle(width_mm=w)).figure for w in (115, 40))
    assert (wide.width * wide.scale, wide.notices) == (pytest.approx(115 / 25.4 * 72), ())
    assert {s.size * narrow.scale for s in narrow.shapes if s.role == "siglum"} == {6}
    assert "mm" in narrow.notices[0]


def test_sigla_stay_text():
    figure = drawn(Distances(("<b>&", "A", "a", "ℵ"), noisy(4, 0))).figure
    assert {"<b>&", "ℵ"} <= set(etree.fromstring(to_svg(figure)).itertext())
