"""Real files of editors, against their manifest and against one another."""

import csv

import pytest

from stemmagui.formats.reading import read_source
from stemmagui.model.collation import LACUNA, clean
from stemmagui.model.source import ImportSettings
from tests.sources import said, texts

# Those that the manifest lists although they are correctors or made texts, or have no text.
NO_WITNESSES = {"Mark.UBS4.csv": 72, "bhl_2761.xlsx": 3, "ubs_ephesians.xml": 12}


@pytest.fixture
def sample(shared):
    return lambda name, **settings: read_source(
        [shared / "samples" / name], ImportSettings(**settings)
    )


def words(source):
    collation = source.collation
    return {name: clean(collation.text(row)) for row, name in enumerate(collation.witnesses)}


def test_every_collation_has_the_witnesses_of_its_manifest(shared, sample):
    with (shared / "samples/MANIFEST.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.reader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    for name, kind, *_, sigla, _ in rows:
        if "stemma" not in kind.split(",")[0]:
            listed, found = (
                {siglum.strip() for siglum in sigla.split("|")},
                set(sample(name).witnesses),
            )
            assert found <= listed, name
            assert len(listed - found) == NO_WITNESSES.get(name, 0), name


def test_heinrichi_has_every_row_and_word(shared):
    path = shared / "data/heinrichi/heinrichi_aligned.csv"
    collation = read_source([path]).collation
    rows = [line.split("\t") for line in path.read_text("latin-1").splitlines()[1:]]
    assert collation.cells.shape == (37, 1208)
    for witness, column in enumerate(zip(*rows, strict=True)):
        assert collation.text(witness).split() == " ".join(column).split()


@pytest.mark.parametrize("layer", ["first", "corrected"])
def test_the_table_and_the_graph_of_the_florilegium_agree(sample, layer):
    table, graph = sample("florilegium.csv", layer=layer), sample("florilegium_cx.xml", layer=layer)
    assert words(table) == words(graph)
    assert (table.collation.cells == LACUNA).sum() == (graph.collation.cells == LACUNA).sum() == 642


def test_collatex_tei_has_the_letters_of_its_transcriptions(shared, sample):
    collated = words(sample("froissart_cx_tei.xml"))
    for name in ("Austin-48.txt", "Paris-fr-2663.txt", "Stonyhurst-1.txt"):
        text = (shared / "samples/froissart" / name).read_text("utf-8")
        assert collated[name[0]].replace(" ", "") == "".join(text.split())


def test_a_lacuna_that_only_ends(sample):
    source = sample("ldlt-balex.xml")
    collation = source.collation
    lost = collation.cells[collation.witnesses.index("S")] == LACUNA
    chapters = {chapter: [] for chapter in ("18", "20", "23", "25")}
    for locus, is_lost in zip(collation.loci, lost, strict=True):
        chapters.get(locus.partition(".")[0], []).append(is_lost)
    assert [all(chapter) for chapter in chapters.values()] == [False, True, True, False]
    assert "unpaired" in said(source)


def test_sigla_override_their_groups_in_servius(sample):
    read = texts(sample("servius.xml"))
    assert {name for name, text in read.items() if "atque ea diversa" in text} == {
        "F",
        "A",
        "Pa",
        "N",
    }


def test_no_shorthand_is_read_as_words(sample):
    assert not any(
        char.isascii() and char.isalpha()
        for word in sample("florilegium_tei_cte.xml").collation.words
        for char in word
    )


def test_a_stray_cell_is_located(sample):
    assert "cell B3" in said(sample("armexample_bad.xlsx"))
