import random
from pathlib import Path

import pytest

from stemmagui.comparison.similarity import score
from stemmagui.formats.stemmata import looks_like_stemma, read_stemma, write_stemma
from stemmagui.model.errors import FileError
from stemmagui.model.limits import MAX_COPIES
from tests.stemmata import grown, outline, stemma

CASES = Path(__file__).parents[1] / "cases"
FAULTS = Path(__file__).parent / "faults"


@pytest.fixture
def read(tmp_path):
    def read(content, witnesses=(), name="stemma.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_stemma(path, witnesses)[0]

    return read


def supports(tree):
    return {"".join(sorted(tree.groups[k.copy])): k.support for k in tree.descent if k.support}


def test_the_challenge_stemma_gives_the_published_scores(shared):
    folder = shared / "data/heinrichi"
    truth, _ = read_stemma(folder / "heinrichi.graph")
    assert (len(truth.witnesses), len(truth.lost), len(truth.contamination)) == (34, 31, 5)
    for name, value in ("rhm.nwk", 83.13), ("semstem.nwk", 83.23):
        found = score(read_stemma(folder / name)[0], truth)
        assert (round(found.similarity, 2), round(found.star, 2)) == (value, 56.59)


def test_stemmaweb_dot(shared):
    tree, _ = read_stemma(shared / "samples/florilegium.dot")
    assert sorted(tree.witnesses) == list("ABCDEFGHKPQST")
    assert sorted(tree.lost.values()) == [""] * 5 + list("αγδ")
    assert tree.label(tree.tops[0]) == "α" and tree.rooted
    assert tree.children["B"] == ["P", "S"]
    besoin, notices = read_stemma(shared / "data/besoin/besoin.dot")
    assert [(link.exemplar, link.copy) for link in besoin.contamination] == [("U", "F")]
    assert "F" in notices[0].text


def test_openstemmata_dot(shared):
    tree, _ = read_stemma(shared / "samples/dorfbauer_2015.gv")
    assert (len(tree.witnesses), len(tree.copies)) == (25, 44)
    assert "München 14468" in tree.witnesses
    assert len(tree.links) == len(tree.descent) + 8
    assert {tree.label(top) for top in tree.tops} == {"ω", "R", "φ", "γ1", "Mons 43 219"}


def test_a_grouped_reference_with_a_comment():
    tree, _ = read_stemma(CASES / "13a_grouped_reference.gv", ["A", "B", "K2", "R2"])
    assert tree.witnesses == ("A", "B", "K2R2")
    assert sorted(tree.lost.values()) == ["", "*X"]


def test_the_whole_syntax_of_dot(read):
    tree = read(
        """/* head */ strict DiGraph "a name" { rankdir=TB; node [shape=plain]
        subgraph cluster { node [color=gray50]; x; y [label=<β<sub>1</sub>>] }
        x -> {A "B" + "2"} -> C; x -> y:s -> D, E // two copies
        D -> F [style=invis]; F -> E [dir=back]; edge [style=dotted]; A -> D; A -> D }"""
    )
    assert sorted(tree.witnesses) == ["A", "B2", "C", "D", "E", "F"]
    assert sorted(tree.lost.values()) == ["x", "β1"]
    assert tree.link_above["F"].exemplar == "E"
    assert [(link.exemplar, link.copy) for link in tree.contamination] == [("B2", "C"), ("A", "D")]


def test_undirected_dot_has_no_root(read):
    tree = read("graph { x [class=hypothetical]; A -- x; B -- x; C -- B }")
    assert not tree.rooted and not tree.contamination
    assert tree.top_down == ("x", "A", "B", "C")


def test_the_collation_says_which_unmarked_exemplars_are_lost(read):
    tree = read("digraph { top -> A; top -> B; B -> C; B -> Z }", ["A", "B", "C"])
    assert tree.witnesses == ("A", "B", "C", "Z")


@pytest.mark.parametrize(
    ("newick", "witnesses", "ancestors", "support"),
    [
        ("((A,B)90,C,D);", "", [], {"AB": 90}),
        ("((A,B)0.9,(C,D)1.0,E);", "", [], {"AB": 90, "CD": 100}),
        ("((A,B)900,(C,D)50,E);", "", [], {"AB": 90, "CD": 5}),
        ("((A,B)71.2/90,C,D);", "", [], {"AB": 90}),
        ("((A,B)E,C,D);", "", ["E"], {}),
        ("((A,B)E,C,D);", "A B C D", [], {}),
        ("((A,B)Inner1,C,D);", "", [], {}),
        ("((A,B)33,C,D);", "A B C D 33", ["33"], {}),
        ("((A,B)33,C,33);", "A B C 33", [], {"AB": 33}),
        ("((A,B)1739,C,33);", "", ["1739"], {}),
        ("((A,B)'33'[&support=80],C,D);", "", ["33"], {"33AB": 80}),
        ("((A,B)'33',(C,D)33,E);", "A B C D E 33", ["33"], {"CD": 33}),
        ("((A,B)'90',C,D);", "A B C D", [], {"AB": 90}),
    ],
)
def test_inner_labels(read, newick, witnesses, ancestors, support):
    tree = read(newick, witnesses.split())
    assert [siglum for siglum in tree.witnesses if tree.children[siglum]] == ancestors
    assert supports(tree) == support


def test_newick_as_people_and_programs_write_it(read):
    text = "[a [nested] comment]\r\n( P. Ant. :1e-1,\r\n (β',E_2, M_1)[x] , C.txt )"
    tree = read(text.encode("utf-16"), ["P. Ant.", "β'", "E_2", "M 1", "C"])
    assert tree.witnesses == ("P. Ant.", "β'", "E_2", "M 1", "C")


def test_nexus_trees(tmp_path):
    path = tmp_path / "trees.nex"
    path.write_text(
        "#NEXUS\nbegin taxa; taxlabels A B 'C 1' D; end;\nbegin notes; text tree='(;'; end;\n"
        "BEGIN TREES; TRANSLATE 1 D, 2 'C 1', 3 B, 4 A;\n"
        "TREE * one [&lnP=-3] = [&R] ((1,2)4,3,4); tree two = (1,2,(3,4)); END;"
    )
    tree, notices = read_stemma(path)
    assert supports(tree) == {"C 1D": 4} and tree.rooted
    assert "several trees" in notices[0].text


def test_a_symmetric_matrix_is_unrooted(read):
    tree = read("4\n1\nA\nB\nC\n0 1 1 1\n1 0 -1 -1\n1 -1 0 -1\n1 -1 -1 0\n")
    assert outline(tree) == outline(stemma("*>A *>B *>C", rooted=False))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.nwk", "  \n", "empty"),
        ("a.nwk", bytes(range(256)) * 4, "binary"),
        ("a.csv", "A,B\nx,y", "not a stemma"),
        ("a.nwk", "A,B\nx,y", "line 1, column 1: .*opening"),
        ("a.nwk", "((A,B),\n(C,", "line 2, column 4: .*cut short"),
        ("a.nwk", "(A,B));", "line 1, column 6"),
        ("a.nwk", "(A,'B);", "column 4: The ' here is never closed"),
        ("a.nwk", "(A:x,B);", "branch length"),
        ("a.nwk", "(A,B,A);", "same siglum: A"),
        ("a.nwk", "(,,);", "no witnesses"),
        ("a.nwk", "(" * (MAX_COPIES + 1), "limit"),
        ("a.dot", "digraph { A -> B; B -> C; C -> A }", "circle: . → . → . → ."),
        ("a.dot", "digraph { X -> A; A -> B; B -> A }", "circle"),
        ("a.dot", "digraph { A -> B; A -> E; C -> D }", "nothing joins C, D"),
        ("a.dot", "digraph {\n A -> B;\n B ->", "line 3, .*cut short"),
        ("a.dot", "digraph " + "{" * 500, "nested"),
        ("a.graph", "2\nA\nB\n0 1\n-1", "4 entries, but 3"),
        ("a.graph", "2\nA\nB\n0 1\n-1 x", "row 2, column 2"),
        ("a.nex", "#NEXUS begin data; end;", "no tree"),
        ("a.graphml", "<graphml><graph>", "broken at line 1"),
        ("a.graphml", "<graphml><graph/></graphml>", "extant"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_is_named_with_the_cause(read, name, content, message):
    with pytest.raises(FileError, match=f"{name}.*{message}"):
        read(content, name=name)


@pytest.mark.parametrize("suffix", [".nwk", ".dot", ".graphml", ".nex"])
def test_damaged_files_are_read_or_refused(read, suffix):
    whole, dice = write_stemma(grown(8, 2, contaminated=2), suffix), random.Random(0)
    refused = 0
    for _ in range(40):
        data = bytearray(whole[: dice.randrange(len(whole) // 2, 2 * len(whole))])
        for _ in range(dice.randrange(3)):
            data[dice.randrange(len(data))] = dice.choice(whole)
        try:
            assert read(bytes(data)).witnesses
        except FileError:
            refused += 1
    assert 0 < refused < 40


def test_collations_are_not_taken_for_stemmata(shared):
    stemmata = [
        "samples/florilegium.dot",
        "data/heinrichi/heinrichi.graph",
        "data/heinrichi/rhm.nwk",
    ]
    collations = ["Mark.UBS4.csv", "Matthew-401.json", "chainletters.nex", "florilegium_cx.xml"]
    collations += ["bhl_2761.xlsx", "sanskrit_alignment.nex", "servius.xml", "john.csv"]
    assert all(looks_like_stemma((shared / name).read_bytes()) for name in stemmata)
    assert not any(looks_like_stemma((shared / "samples" / n).read_bytes()) for n in collations)


@pytest.mark.parametrize(
    "text",
    [
        "(a)\t(b)\nx\ty\n",
        "(A),(B)\nx,y\n",
        "(Incipit) liber primus (fol. 1)\nArma virumque cano\n",
        "graph,B\n{a|b},c\n",
        "3\nA 0 1 2\nB 1 0 -1 \n",
        "#NEXUS begin data; end; begin trees; end;",
    ],
)
def test_what_only_begins_like_a_stemma(text):
    assert not looks_like_stemma(text.encode())


@pytest.mark.parametrize(
    ("text", "support"),
    [
        ((FAULTS / "mrbayes.nex").read_text("utf-8"), {"CD": 87}),
        ((FAULTS / "raxml.tre").read_text("utf-8"), {"AB": 98, "CD": 41}),
        ("((A,B)[&posterior=0.29,height_95%_HPD={1,2}]:1,C,D);", {"AB": 29}),
        ("((A,B):1[&&NHX:S=x:B=75],C,D);", {"AB": 75}),
        ("((A,B)[&label=64]:1,C,D);", {"AB": 64}),
        ("((A,B)0.5%,C,D);", {"AB": 0.5}),
    ],
)
def test_support_as_other_programs_note_it(read, text, support):
    assert supports(read(text)) == support


@pytest.mark.parametrize(
    ("text", "witnesses"),
    [
        ((FAULTS / "century-axis.dot").read_text("utf-8"), "a b c"),
        ((FAULTS / "all-grey.dot").read_text("utf-8"), "A B C D"),
        ('digraph{node[shape=none]; "s. X"->"s. XI"[style=invis]; A->B; A->C}', "A B C"),
        ('digraph{key[shape=note,label="By Maas"]; A->B; B[shape=plaintext]}', "A B"),
        ("digraph{node[color=gray90]; x[color=grey]; x->A; x->B}", "A B"),
        ("digraph{1500->1000; 1500->330}", "1500 1000 330"),
    ],
)
def test_what_only_adorns_a_drawing(read, text, witnesses):
    assert read(text).witnesses == tuple(witnesses.split())
