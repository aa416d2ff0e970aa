"""Other programs read our exports. Each test skips where its program is not installed."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from stemmagui.formats.reading import read_source
from stemmagui.formats.stemmata import write_stemma
from stemmagui.formats.writing import write_collation
from stemmagui.model.catalogue import LAST_YEAR, Date, Record
from stemmagui.model.collation import Collation, Gap
from stemmagui.runtime.files import write_files
from tests.sources import cells
from tests.stemmata import grown, stemma

SIGLA = ["A", "B", "P. Ant.", "β'", "E_2", "x,y", "C", "D", "F", "G", "H", "K"]
STEMMATA = {
    "lost exemplars": stemma("*>A *>*1:3 *1>B *1>*2:87.5 *2>C *2>D *>*3:2 *3>E *3>F"),
    "extant exemplars": stemma("B>A B>C:90 C>D B>E:87.5 E>F", "A>F"),
    "both": grown(SIGLA, 4, contaminated=2),
}
NUMBERED = grown(["A", "a", "B", "P. Ant.", "10", "β'", "E_2", "1739", "01", "2", "C", "D"], 4)
EXPORTS = [
    *(pytest.param(STEMMATA[k], s, id=k + s) for k in STEMMATA for s in (".nwk", ".nex")),
    pytest.param(NUMBERED, ".nex", id="numbers.nex"),
]


def run(*command, folder):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", timeout=300
    )


def exported(tree, suffix, folder):
    names = dict(zip(tree.lost, ["α", "", "x, [y]", "7"] * 9, strict=False))
    (folder / f"stemma{suffix}").write_bytes(write_stemma(replace(tree, lost=names), suffix))
    return f"stemma{suffix}"


@pytest.mark.parametrize(("tree", "suffix"), EXPORTS)
def test_figtree_draws_the_tree(tmp_path, tree, suffix):
    file = exported(tree, suffix, tmp_path)
    done = run("figtree", "-graphic", "SVG", file, "drawn.svg", folder=tmp_path)
    assert "Exception" not in done.stderr
    leaves = {s for s in tree.witnesses if not tree.children[s] and s.isalnum() and s != "a"}
    drawn = (tmp_path / "drawn.svg").read_text("utf-8", "replace")
    assert leaves <= set(re.findall(r">([^<>]+)</text", drawn))


@pytest.mark.parametrize(("tree", "suffix"), EXPORTS)
def test_the_nexus_class_library_reads_the_tree(tmp_path, tree, suffix):
    form = "-fnexus" if suffix == ".nex" else "-frelaxedphyliptree"
    done = run("NCLconverter", form, exported(tree, suffix, tmp_path), "-oread", folder=tmp_path)
    assert done.returncode == 0, done.stderr
    nexml = (tmp_path / "read.xml").read_text("utf-8", "replace")
    assert nexml.count("<node ") == len(tree.copies)
    assert nexml.count("<otu ") >= sum(not tree.children[s] for s in tree.witnesses)


def test_the_perl_parser_of_stemmaweb_reads_our_dot(tmp_path):
    if run("perl", "-MGraph::Reader::Dot", "-e1", folder=tmp_path).returncode:
        pytest.skip("Graph::Reader::Dot is not installed")
    script = r"""
        $graph = Graph::Reader::Dot->new->read_graph(shift);
        print "$_ ", $graph->get_vertex_attribute($_, "class"), "\n" for $graph->vertices;
        print "@$_ ", $graph->get_edge_attribute(@$_, "places"), "\n" for $graph->edges;
    """
    tree = STEMMATA["both"]
    file = exported(tree, ".dot", tmp_path)
    lines = run("perl", "-MGraph::Reader::Dot", "-e", script, file, folder=tmp_path).stdout
    assert set(lines.splitlines()) == {
        *(f"{siglum} extant" for siglum in tree.witnesses),
        *(f"{name} hypothetical" for name in tree.lost),
        *(f"{link.exemplar} {link.copy} " for link in tree.descent),
        *(f"{link.exemplar} {link.copy} p4to9_p21to21" for link in tree.contamination),
    }


COLLATION = Collation.from_texts(
    ["01", "β'", "<&>", "01c"],
    [
        ["in", "principio", "erat", Gap.LACUNA, "uerbum", "et", "deus"],
        ["in", "primo initio", "erat", Gap.LACUNA, frozenset(["", "sermo"]), "et", "deus"],
        ["in", Gap.OMISSION, "erat", Gap.LACUNA, Gap.LACUNA, "et", "deus"],
        ["in", "principio", "erat", Gap.LACUNA, "uerbum", "et", "deus"],
    ],
    ["1", "1", "1", "f. 2", "f. 2", "3", "3"],
)
EDITION = Collation.from_texts(
    ["Edition"], [["in", "principio", "fuit", "illud", Gap.OMISSION, "et", Gap.LACUNA]]
)
CATALOGUE = {
    "01": Record(Date(1051, 1075, "s. XI 3/4"), shelfmark="Vat. lat. <1>", note="Damp & torn"),
    "β'": Record(Date(-300, -201, "s. III BC"), "version"),
    "<&>": Record(Date(950, LAST_YEAR, "post 950"), "print"),
}


@pytest.mark.parametrize("coded", [False, True])
def test_our_tei_is_valid(tmp_path, shared, coded):
    one = replace(COLLATION, coded=coded)
    write_files(write_collation(one, tmp_path / "bare.xml"))
    write_files(write_collation(one, tmp_path / "full.xml", None, CATALOGUE, EDITION))
    done = run("jing", shared / "data/tei_all.rng", "bare.xml", "full.xml", folder=tmp_path)
    assert (done.returncode, done.stdout) == (0, "")


def test_our_tei_keeps_the_catalogue_and_the_editor_s_text(tmp_path):
    write_files(write_collation(COLLATION, tmp_path / "x.xml", None, CATALOGUE, EDITION))
    source = read_source([tmp_path / "x.xml"])
    assert cells(source.collation) == cells(COLLATION)
    assert {siglum: source.catalogue[siglum] for siglum in CATALOGUE} == CATALOGUE
    assert [*cells(source.edition).values()] == [*cells(EDITION).values()]
