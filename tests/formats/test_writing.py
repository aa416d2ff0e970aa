import csv
import io
import random
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import dendropy
import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.formats.reading import read_source
from stemmagui.formats.writers.distances import write_distances
from stemmagui.formats.writing import collation_notices, write_collation
from stemmagui.model.collation import Collation, Gap
from stemmagui.model.distances import Distances
from stemmagui.runtime.files import write_files
from tests.sources import cells, texts
from tests.traditions import collation, copied

SIGLA = [
    "A",
    "a",
    "A′",
    "A¹",
    "A1",
    "β'",
    "P. Ant.",
    "E_2",
    "01",
    "1",
    "1739",
    "<&>",
    "Աբ2",
    "=X",
    "Montecassino 187",
    "Montecassino 29",
]
AWKWARD = [
    '"jos',
    'ja"',
    '"rex"',
    '"a,"',
    "om.",
    "lac.",
    "NA",
    "?",
    "-",
    "[...]",
    "#LACUNA#",
    "=1+1",
    "-que",
    "{a|b}",
    "{",
    "a|b",
    "a\\",
    "x, y; z",
    "l'eau",
    "<b>&amp;",
    "_x0041_",
    "a_b",
    "[x]",
    "01",
    "وقال",
    "και add.",
    "x a.c.",
]

words = st.sampled_from(AWKWARD)
variants = words | st.sampled_from(Gap) | st.frozensets(words | st.just(""), min_size=2, max_size=3)


@st.composite
def collations(draw):
    """Witnesses that mostly agree, with awkward readings, sigla and long gaps."""
    sigla = draw(st.lists(st.sampled_from(SIGLA), min_size=2, max_size=6, unique=True))
    text = [
        "incipit",
        "liber",
        *draw(st.lists(words, max_size=4)),
        *(f"uerbum{n}" for n in "abcdefghikl"),
    ]
    rows = [list(text) for _ in sigla]
    for row in rows:
        for place, cell in draw(
            st.dictionaries(st.integers(2, len(text) - 1), variants, max_size=3)
        ).items():
            row[place] = cell
        if gap := draw(st.sampled_from([None, None, *Gap])):
            row[-9:] = [gap] * 9
    return Collation.from_texts(sigla, rows)


def saved(one, path):
    write_files(write_collation(one, path))
    return path


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".xml", ".nex"])
@given(one=collations())
def test_round_trips_are_exact(tmp_path_factory, suffix, one):
    again = read_source([saved(one, tmp_path_factory.getbasetemp() / f"trip{suffix}")]).collation
    assert again.witnesses == one.witnesses
    assert cells(again) == cells(one)


@pytest.mark.parametrize("suffix", [".tsv", ".xlsx", ".xml", ".nex"])
def test_coded_states_stay_coded(tmp_path, suffix):
    one = replace(collation(A="1 1 2 -", B="1 2 ? 1", C="2 2 1 1"), coded=True)
    again = read_source([saved(one, tmp_path / f"x{suffix}")]).collation
    assert again.coded
    assert texts(again) == texts(one)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".xml", ".nex"])
def test_loci_survive(tmp_path, suffix):
    one = replace(collation(A="a b c", B="a b d"), loci=("1.1", "1.1", "f. 2'"))
    assert read_source([saved(one, tmp_path / f"x{suffix}")]).collation.loci == one.loci


NUMERALS = ["1", "2", "3", "7", "12", "40", "100", "1453", "1.5", "0.25", "XII", "s. XI", "1200"]
SIGNS = [
    *AWKWARD,
    *'"=+~–…†*0A',
    "None",
    "{}",
    "#OM#",
    "<r>x</r>",
    "Chapter 2",
    "\\begin{x}",
    "⟦a⟧",
]
ODD_SIGLA = [*SIGLA, "Locus", "Text", "Notes", "NA28", "A (a.c.)", "A-c", "u1", "u2", "2", "B.txt"]
ODD_SIGLA += ["#NEXUS", '"Q', "(x", "{y}", "a,b", "sep=;"]
LOCI = ["", "1", "1.10", "Date", "-", "=A1", "f. 2r, a", '"', "{1}", "#LACUNA#", "in"]


def drawn(dice):
    """A small collation that is as unlike a plain text as it can be."""
    pool = dice.choice([NUMERALS, SIGNS, NUMERALS + SIGNS, list("abcd"), ["in", "et", "rex"]])
    pool = [*pool, *Gap, frozenset(["", pool[0]])]
    text = dice.choices(pool, k=dice.choice([1, 2, 3, 4, 6, 12, 40]))
    sigla = dice.sample(dice.choice([ODD_SIGLA, "ABCDEFGH"]), dice.randint(2, 8))
    rate = dice.choice([0.1, 0.4, 1])
    rows = [[dice.choice(pool) if dice.random() < rate else word for word in text] for _ in sigla]
    for row in rows:
        row[dice.randrange(len(row))] = pool[0]
    loci = dice.choice([[], [f"1.{n}" for n in range(len(text))], dice.choices(LOCI, k=len(text))])
    return Collation.from_texts(sigla, rows, loci if any(loci) else ())


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_any_table_reads_back(tmp_path, suffix):
    for seed in range(300):
        one = drawn(random.Random(seed))
        path = saved(one, tmp_path / f"{seed}{suffix}")
        again = read_source([path]).collation
        assert (again.witnesses, cells(again)) == (one.witnesses, cells(one)), seed
        assert again.loci == (() if suffix == ".tsv" else one.loci), seed
        if suffix == ".tsv":
            shape = [line.count("\t") + 1 for line in path.read_text("utf-8").splitlines()]
            assert shape == [len(one.witnesses)] * (one.places + 1)


def test_a_table_that_would_be_misread_is_literal():
    one = collation(A="in principio", B="in ?", Lemma="- initio")
    [data] = write_collation(one, Path("x.tsv")).values()
    assert data == b"A\tB\tLemma\n{in}\t{in}\t{}\nprincipio\t#LACUNA#\tinitio\n"


def test_the_plain_table():
    one = collation(A='"in principio erat', B="in - ?")
    assert write_collation(one, Path("x.tsv")) == {
        Path("x.tsv"): b'A\tB\n"in\tin\nprincipio\t\nerat\t#LACUNA#\n'
    }


def test_no_reading_becomes_a_formula(tmp_path):
    one = collation(A="=1+1 est", B="@x est")
    sheet = openpyxl.load_workbook(saved(one, tmp_path / "x.xlsx")).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    assert saved(one, tmp_path / "x.csv").read_text("utf-8").splitlines()[1] == "{=1+1},{@x}"


@pytest.mark.parametrize("held", [0, 100], ids=["streamed", "in memory"])
def test_a_workbook_keeps_what_looks_like_its_own_markup(tmp_path, monkeypatch, held):
    monkeypatch.setattr("stemmagui.formats.writers.workbook._MOST_CELLS_HELD", held)
    one = collation(A="<r>rex</r> a&b est", B="_x0041_ λόγος est")
    first, second = (saved(one, tmp_path / name) for name in ("x.xlsx", "y.xlsx"))
    assert cells(read_source([first]).collation) == cells(one)
    assert first.read_bytes() == second.read_bytes()


@pytest.fixture
def crowded():
    """Awkward sigla, a set, and a place with more readings than PHYLIP takes."""
    rows = [[*row, f"w{n}"] for n, row in enumerate(cells(copied(len(SIGLA), 60)).values())]
    rows[0][0] = frozenset({"l'eau", "λόγος"})
    return Collation.from_texts(SIGLA, rows)


def test_the_key_turns_phylip_back_into_sigla_and_words(tmp_path, crowded):
    states = cells(read_source([saved(crowded, tmp_path / "x.phy")]).collation)
    key = list(
        csv.DictReader(io.StringIO((tmp_path / "x.phy.key.tsv").read_text("utf-8")), delimiter="\t")
    )
    names = [row["written"] for row in key if row["kind"] == "witness"]
    meaning = {(row["place"], row["written"]): row["meaning"] for row in key}
    assert len({name.lower() for name in names}) == len(SIGLA)
    assert meaning["", names[5]] == SIGLA[5]
    for name, row in zip(names, cells(crowded).values(), strict=True):
        for place in range(1, 60):
            word = meaning.get((str(place + 1), states[name][place]), Gap.LACUNA)
            assert (Gap.OMISSION if word == "#OM#" else word) == row[place]
    assert "At 1 place the rarest" in str(collation_notices(crowded, ".phy")[0])
    assert not collation_notices(crowded, ".nex")


def test_dendropy_reads_the_nexus(tmp_path, crowded):
    text = saved(crowded, tmp_path / "x.nex").read_text("utf-8")
    matrix = dendropy.StandardCharacterMatrix.get(data=text, schema="nexus")
    assert [len(matrix[taxon]) for taxon in matrix] == [crowded.places] * len(SIGLA)


def run(command, folder, answers=""):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(
        command,
        cwd=folder,
        input=answers,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
        check=True,
    ).stdout


@pytest.mark.parametrize("name", ["x.nex", "x.phy"])
def test_iqtree_reads_the_export(tmp_path, crowded, name):
    saved(crowded, tmp_path / name)
    log = run(["iqtree2", "-s", name, "-st", "MORPH", "-m", "MK", "-fast", "-keep-ident"], tmp_path)
    assert f"{len(SIGLA)} sequences with {crowded.places} columns" in log
    assert (tmp_path / f"{name}.treefile").read_text("utf-8").count(",") == len(SIGLA) - 1


def test_phylip_reads_the_export(tmp_path, crowded):
    saved(crowded, tmp_path / "x.phy").rename(tmp_path / "infile")
    run(["phylip", "pars"], tmp_path, "V\n1\nY\n")
    assert (tmp_path / "outtree").read_text("utf-8").count(",") == len(SIGLA) - 1


def test_distances_read_back(read):
    values = np.array([[0, 1 / 3, np.nan], [1 / 3, 0, 0.5], [np.nan, 0.5, 0]])
    table = write_distances(Distances(("01", "β, γ", "=X"), values))
    assert table.decode().splitlines()[1] == "01,0,0.3333333333,"
    again = read(table).distances
    assert again.witnesses == ("01", "β, γ", "=X")
    np.testing.assert_allclose(again.values, values)
