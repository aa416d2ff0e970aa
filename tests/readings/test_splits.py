from stemmagui import Collation, Gap
from stemmagui.readings.splits import divisions

TEXTS = {
    "A": "xaxxaxa",
    "B": "xaxxaya",
    "C": "xaxxaz?",
    "D": "xaaaaa?",
    "E": "aaaaxaa",
    "F": "aaaaaaa",
    "P": "xxxxxxx",
}
COLLATION = Collation.from_texts(
    list(TEXTS), [[Gap.LACUNA if c == "?" else c for c in text] for text in TEXTS.values()]
)


def test_exact_readings_come_before_near_misses_and_neighbours_merge():
    found = divisions(COLLATION, "ABC", "DEF")
    assert [(one.places, one.inside, one.outside) for one in found] == [
        (range(2, 4), (3, 3), (0, 3)),
        (range(5, 6), (0, 3), (3, 3)),
        (range(0, 1), (3, 3), (1, 3)),
        (range(4, 5), (3, 3), (2, 3)),
    ]
    assert [one.witness for one in found] == list("ADAA")


def test_a_split_without_readings_has_none():
    assert divisions(COLLATION.at_places([1, 6]), "ABC", "DEF") == ()
    assert divisions(COLLATION.at_places([2]), "AD", "BE") == ()
