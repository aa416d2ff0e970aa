import io
import random
import shutil
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree, html

from stemmagui.formats.reading import read_source
from stemmagui.model.catalogue import Record
from stemmagui.model.choices import TextChoice
from stemmagui.model.collation import Collation
from stemmagui.typesetting.style import FULL
from stemmagui.typesetting.writing import edition_bytes
from tests.typesetting.editions import established, random_text

SCHEMA = Path(__file__).parents[3] / "shared" / "data" / "tei_all.rng"
PIECES = [*"\\{}$&#^_~%<>[]'|*", r"\end{document}", "</p>", "<b>", "&amp;", "]]>", "^^41", "--"]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


def awkward(seed):
    """A text with markup in every string that a user gives, and those strings."""
    chance = random.Random(seed)
    a, b, c, d, e, f, g = said = [f"x{''.join(chance.sample(PIECES, 3))}x" for _ in range(7)]
    choices = [TextChoice(1, 2, "note", text=d), TextChoice(4, 5, "conjecture", (), "y", e)]
    more = {"title": f, "catalogue": {"A": Record(shelfmark=g)}, "choices": choices}
    rows = {"A": f"{a} et {a} et z", c: f"{b} et {a} ac z"}
    return established(rows["A"], ["1"] * 5, more=more, **rows), said


def shown(data, suffix):
    if suffix == ".docx":
        archive = zipfile.ZipFile(io.BytesIO(data))
        return "".join(shown(archive.read(name), ".xml") for name in archive.namelist())
    if suffix == ".txt":
        return data.decode()
    return "".join((etree if suffix == ".xml" else html).fromstring(data).itertext())


@pytest.mark.parametrize("suffix", [".docx", ".xml", ".html", ".txt"])
def test_text_stays_text(suffix):
    for text, said in map(awkward, range(40)):
        page = shown(edition_bytes(text, FULL, suffix), suffix)
        assert [words for words in said if words not in page] == []


@needs("xelatex")
@needs("pdftotext")
@pytest.mark.parametrize("seed", range(2))
def test_latex_compiles_and_prints_what_was_given(seed, tmp_path):
    text, said = awkward(seed)
    (tmp_path / "e.tex").write_bytes(edition_bytes(text, FULL, ".tex"))
    for _ in range(3):
        run("xelatex", "-interaction=nonstopmode", "e.tex", cwd=tmp_path)
    page = run("pdftotext", "-raw", "e.pdf", "-", cwd=tmp_path).replace("’", "'")
    page = "".join(page.split())
    assert [words for words in said if words not in page] == []
    assert "et2]" in page


def test_word_has_a_footnote_for_each_reference():
    archive = zipfile.ZipFile(io.BytesIO(edition_bytes(random_text(0), FULL, ".docx")))
    references, notes = (
        etree.fromstring(archive.read(f"word/{part}.xml")).xpath(
            f"//*[local-name()='{tag}']/@*[local-name()='id']"
        )
        for part, tag in (("document", "footnoteReference"), ("footnotes", "footnote"))
    )
    assert references and references == notes[2:]


def emended(seed):
    text = random_text(seed)
    spelt = text.apparatus.spelt
    layers = Collation.from_texts(["A (p.c.)"], [["novum", *text.readings[1:]]])
    choices = [TextChoice(5, 8, "conjecture", text="nil"), TextChoice(20, 22, "crux")]
    return replace(text, choices=choices, layers=layers, ties=[range(30, 31)]), spelt


def test_tei_reads_back(tmp_path):
    for text, spelt in map(emended, range(40)):
        (tmp_path / "e.xml").write_bytes(edition_bytes(text, FULL, ".xml"))
        source = read_source([tmp_path / "e.xml"])
        assert source.witnesses == spelt.witnesses
        assert list(map(source.collation.text, range(7))) == list(map(spelt.text, range(7)))


@needs("jing")
@pytest.mark.skipif(not SCHEMA.exists(), reason="the TEI schema is not at hand")
def test_tei_is_valid(tmp_path):
    for name, text in (("a.xml", emended(0)[0]), ("b.xml", awkward(0)[0])):
        (tmp_path / name).write_bytes(edition_bytes(text, FULL, ".xml"))
    assert run("jing", SCHEMA, "a.xml", "b.xml", cwd=tmp_path) == ""


@pytest.mark.parametrize("suffix", [".docx", ".html", ".txt", ".tex"])
def test_a_stop_with_a_place_of_its_own_follows_its_word(suffix):
    data = edition_bytes(established("est . Ex", A="est . Ex"), FULL, suffix)
    assert "est. Ex" in shown(data, ".txt" if suffix == ".tex" else suffix)
