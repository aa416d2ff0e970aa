import io
import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import dendropy
import networkx
import pydot
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.comparison.similarity import score
from stemmagui.formats.stemmata import (
    STEMMA_WRITERS,
    export_notices,
    looks_like_stemma,
    read_stemma,
    write_stemma,
)
from stemmagui.model.stemma import Stemma
from tests.stemmata import grown, outline, stemma

CASES = Path(__file__).parents[1] / "cases"
SIGLA = (CASES / "12_sigla.tsv").read_text("utf-8").splitlines()[0].split("\t")
AWKWARD = [
    *SIGLA,
    "1739",
    "01",
    "100",
    "42",
    'say "x"',
    "a\\",
    "(c);",
    "[1]",
    "&amp;",
    "<b>",
    "كتاب",
]


@pytest.fixture(scope="module")
def reread(tmp_path_factory):
    def reread(tree, suffix, witnesses=()):
        path = tmp_path_factory.mktemp("export") / f"stemma{suffix}"
        path.write_bytes(data := write_stemma(tree, suffix))
        assert looks_like_stemma(data)
        return read_stemma(path, witnesses)[0]

    return reread


@pytest.mark.parametrize("suffix", STEMMA_WRITERS)
@given(
    st.lists(st.sampled_from(AWKWARD), min_size=3, unique=True), st.integers(0, 999), st.booleans()
)
def test_a_stemma_reads_back_as_it_was(reread, suffix, sigla, seed, with_collation):
    tree = grown(sigla, seed, contaminated=2)
    labels = ["α", "", "x, [y]=%20'", "", "7"]
    tree = replace(tree, lost=dict(zip(tree.lost, labels * 9, strict=False)))
    expected = replace(tree, contamination=()) if suffix in (".nwk", ".nex") else tree
    if suffix == ".nwk":
        descent = [k if k.copy in tree.lost else replace(k, support=None) for k in tree.descent]
        expected = replace(expected, lost=dict.fromkeys(tree.lost, ""), descent=tuple(descent))
    assert bool(export_notices(tree, suffix)) == (expected != tree)
    assert outline(reread(tree, suffix, sigla if with_collation else ())) == outline(expected)


@pytest.mark.parametrize("suffix", STEMMA_WRITERS)
def test_a_very_deep_stemma(reread, suffix):
    chain = Stemma.from_parents([f"W{number}" for number in range(1500)], range(-1, 1499))
    assert reread(chain, suffix).top_down == chain.witnesses


def test_newick_quotes_what_it_must():
    written = write_stemma(grown(SIGLA, 1), ".nwk").decode()
    assert all(label in written for label in ("'β'''", "'P. Ant.'", "'E_2'"))
    tree = stemma("*>B:80 B>C *>*x:90 *x>D *x>E", rooted=False)
    tree = replace(tree, lost={"*": "", "*x": "α"})
    assert write_stemma(tree, ".nwk") == b"((C)'B',(D,E)90%);\n"
    assert write_stemma(stemma("*>B *>C *>*x:10 *x>D *x>E"), ".nwk") == b"[&R] (B,C,(D,E)10.0);\n"
    noted = """((C)'B'[&support=80.0],(D,E)90%[&support=90.0,name="α"]);"""
    assert noted in write_stemma(tree, ".nex").decode()


def test_support_stays_with_its_split_when_rerooted(reread):
    tree, _ = read_stemma(CASES / "15_reroot_support.nwk")
    tree = reread(tree.rooted_at("D", on_branch=True), ".nwk")
    found = {"".join(sorted(tree.groups[k.copy])): k.support for k in tree.descent if k.support}
    assert found == {"AB": 90, "ABF": 80, "ABCF": 70}
    assert sum(link.length for link in tree.descent) == 9


def test_newick_joins_pieces_through_their_contamination(reread):
    tree = stemma("*1>A *1>B *2>C *2>D *3>E *3>F", "*1>*2 E>B")
    assert score(reread(tree, ".nwk"), tree).similarity == 100


def test_an_export_says_when_it_drops_contamination():
    tree = stemma("*>A *>B *>C", "A>B")
    assert [suffix for suffix in STEMMA_WRITERS if export_notices(tree, suffix)] == [".nwk", ".nex"]
    assert not export_notices(stemma("*>A *>B"), ".nwk") and not export_notices(tree, ".svg")


@pytest.mark.parametrize("seed", range(4))
def test_dendropy_reads_our_trees(seed):
    tree = grown(AWKWARD, seed)
    read = dendropy.Tree.get(
        data=write_stemma(tree, ".nwk").decode(),
        schema="newick",
        case_sensitive_taxon_labels=True,
        taxon_namespace=dendropy.TaxonNamespace(is_case_sensitive=True),
    )
    assert len(read.nodes()) == len(tree.copies)
    assert {node.taxon.label for node in read.leaf_nodes()} == {
        siglum for siglum in tree.witnesses if not tree.children[siglum]
    }
    nexus = dendropy.Tree.get(data=write_stemma(tree, ".nex").decode(), schema="nexus")
    assert len(nexus.taxon_namespace) == len(AWKWARD) and nexus.is_rooted == tree.rooted


def test_networkx_reads_our_graphml():
    tree = grown(AWKWARD, 3, contaminated=3)
    graph = networkx.read_graphml(io.BytesIO(write_stemma(tree, ".graphml")))
    assert dict(graph.nodes("extant")) == dict(tree.graph.nodes("extant"))
    assert set(graph.edges(data="contamination")) == set(tree.graph.edges(data="contamination"))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_pydot_reads_our_dot():
    tree = grown(AWKWARD, 3, contaminated=3)
    (graph,) = pydot.graph_from_dot_data(write_stemma(tree, ".dot").decode())
    assert (len(graph.get_nodes()), len(graph.get_edges())) == (len(tree.copies), len(tree.links))


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_our_sigla_as_spelt():
    dot = write_stemma(grown(AWKWARD, 3), ".dot")
    drawn = subprocess.run(["dot", "-Tjson"], input=dot, capture_output=True, check=True).stdout
    texts = {
        s.get("text") for node in json.loads(drawn)["objects"] for s in node.get("_ldraw_", ())
    }
    assert texts >= set(AWKWARD)
