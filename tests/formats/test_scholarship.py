"""What a file's editor knew: the catalogue, the text, the families, relations and verdicts."""

import json
from pathlib import Path

import pytest

from stemmagui.formats.reading import read_source
from stemmagui.model.catalogue import FIRST_YEAR
from stemmagui.model.verdicts import Relation, Verdict
from tests.apparatuses import ABC, app, tei
from tests.sources import said, texts

ABCD = ABC + '<witness xml:id="D"/>'
VARIANT = app("A B: rex", "C D: lex")


@pytest.mark.parametrize(
    ("described", "years", "shelfmark"),
    [
        ('<origDate notBefore="0850" notAfter="0875"/>', (850, 875), ""),
        ('<date from="1100" to="1125-06"/>', (1100, 1125), ""),
        ('<date when="-0250"/>', (-250, -250), ""),
        ('<origDate notAfter="1300"/>', (FIRST_YEAR, 1300), ""),
        ("<origDate>s. XI 3/4</origDate>", (1051, 1075), ""),
        ("= Bern, Burgerbibl. 1652, s. IX<hi>2</hi> (Tours)", (851, 900), "Bern, Burgerbibl. 1652"),
        ("Oxford, Laud 17 (s. xi<hi>4</hi> or xii<hi>1</hi>)", (1001, 1200), "Oxford, Laud 17"),
        ("Harley 2578, late 15th century", (1476, 1500), "Harley 2578"),
        ("Paris, fr. 12, XIIIe siècle", (1201, 1300), "Paris, fr. 12"),
        ("Codex Vaticanus 1466", None, "Codex Vaticanus 1466"),
        (
            "<msDesc><msIdentifier><settlement>Wien</settlement><idno>95</idno></msIdentifier>"
            '<history><provenance><date when="1700"/></provenance>'
            '<origin notBefore="1150" notAfter="1200"/></history></msDesc>',
            (1150, 1200),
            "Wien, 95",
        ),
    ],
)
def test_dates_and_shelfmarks(read, described, years, shelfmark):
    record = read(tei(VARIANT, f'{ABC}<witness xml:id="D">{described}</witness>')).catalogue["D"]
    assert (record.date and (record.date.earliest, record.date.latest)) == years
    assert record.shelfmark == shelfmark


@pytest.mark.parametrize(
    ("declared", "key"), [('<witness xml:id="D" corresp="#m"/>', "m"), ("", "D")]
)
def test_a_witness_may_be_described_elsewhere(read, declared, key):
    description = f'<msDesc xml:id="{key}"><origDate when="1204"/></msDesc>'
    assert read(tei(VARIANT, ABC + declared, description)).catalogue["D"].date.latest == 1204


def test_the_editors_text_has_lemmata_conjectures_and_emendations(read):
    body = (
        "<choice><sic>rix</sic><corr>rex</corr></choice> <surplus>et</surplus> "
        + app('<lem resp="#me">lux</lem>', "A B C: lex")
        + app("A: a", "B C: b")
        + app('<lem wit="#A #B"/>', f"C: in {app('C: c')}")
        + "<supplied>est</supplied>"
    )
    source = read(tei(body))
    assert texts(source.edition) == {"Edition": "rex - lux ? - - est"}
    assert texts(source)["A"] == "rix et lex a - - ?"


def test_without_lemmata_there_is_no_editors_text(read):
    assert read(tei("in " + VARIANT, ABCD)).edition is None


def test_lemmata_that_repeat_a_manuscript_are_no_critical_text(read):
    body = (app("B: x", lem="a") + app("C: y", lem="b")) * 12
    source = read(tei(body))
    assert source.edition is None and "only repeat A" in said(source)
    assert read(tei(body + app("A: z", lem="c"))).edition


def groups(stemma):
    return {"".join(sorted(group)) for group in stemma.groups.values() if len(group) > 1}


def test_families_are_the_reference_but_other_lists_are_not(read):
    def listed(first, second):
        return (
            ABCD.replace("<witness", f"<listWit {first}<witness", 1).replace(
                '<witness xml:id="C"', f'</listWit><listWit {second}<witness xml:id="C"'
            )
            + "</listWit>"
        )

    source = read(tei(VARIANT, listed('xml:id="α">', "><head>Second family</head>")))
    assert groups(source.reference) == {"AB", "CD", "ABCD"}
    assert read(tei(VARIANT, listed('xml:id="papyri">', 'xml:id="others">'))).reference is None


def test_a_codex_that_holds_its_copies_is_their_exemplar(read):
    listed = f'<witness xml:id="D">Bern 12<listWit>{ABC}</listWit></witness>'
    assert set(read(tei(VARIANT, listed)).reference.children["D"]) == set("ABC")


@pytest.mark.parametrize(
    "drawing",
    [
        '<eTree><label>ω</label><eTree><label>A</label><eLeaf n="B" xml:id="b"/></eTree><eTree>'
        '<label>γ</label><ptr type="contamination" target="#b"/><eLeaf corresp="#C"/>'
        '<eLeaf n="D"/></eTree></eTree>',
        '<graph type="directed">'
        + "".join(f'<node xml:id="n{name}"><label>{name}</label></node>' for name in "ωγABCD")
        + "".join(f'<arc from="#n{a}" to="#n{b}"/>' for a, b in ("ωA", "AB", "ωγ", "γC", "γD"))
        + '<arc from="#nγ" to="#nB"><label>contamination</label></arc></graph>',
    ],
)
def test_a_drawn_stemma_is_the_reference(read, drawing):
    stemma = read(tei(VARIANT, ABCD, drawing)).reference
    assert {link.exemplar + link.copy for link in stemma.descent} == {"ωA", "AB", "ωγ", "γC", "γD"}
    assert [link.exemplar + link.copy for link in stemma.contamination] == ["γB"]


@pytest.mark.parametrize(
    ("readings", "right"),
    [
        (
            '<rdg n="b" wit="B">celum</rdg><rdg n="af" type="defective" wit="C">celu</rdg>',
            "caelum celu",
        ),
        ('<rdg wit="B">terra</rdg><rdg ana="#orthographical" wit="C">tera</rdg>', "terra tera"),
        ('<rdgGrp type="orthographic"><rdg wit="B">x</rdg><rdg wit="C">y</rdg></rdgGrp>', "x y"),
        ('<rdg wit="B">x</rdg><rdg ana="#orthographical #lexical" wit="C">celum</rdg>', ""),
        ('<rdg wit="B C">x</rdg><rdg type="orthographic" source="#ed">celum</rdg>', ""),
    ],
)
def test_slight_variants_count_with_their_reading(read, readings, right):
    source = read(tei(f'<app><lem n="a" wit="A">caelum</lem>{readings}</app>'))
    assert " ".join(word for one in source.relations for word in one.readings) == right


def test_a_slight_variant_of_words_in_the_text(read):
    entry = '<app from="#s"><rdg wit="#B" type="spelling">in celo</rdg></app>'
    source = read(tei(f'est <anchor xml:id="s"/>in caelo{entry}'))
    assert source.relations == (Relation(2, ("caelo", "celo"), "spelling"),)


READINGS = '<rdg n="a" wit="A">x</rdg><rdg n="b" wit="B">y</rdg><rdg n="c" wit="C"/>'
NODES = '<node n="a"/><node n="b"/><node n="c"/>'


@pytest.mark.parametrize(
    ("note", "right"),
    [
        (
            f'<graph>{NODES}<arc from="b" to="a"/><arc from="a" to="c"/></graph>',
            {"y": True, "x": False, "": False},
        ),
        (f'<graph>{NODES}<arc from="a" to="c"/></graph>', {"": False}),
        (
            '<listRelation type="intrinsic"><relation active="a" passive="b" ana="#Even"/>'
            '<relation active="b" passive="c"/></listRelation>'
            '<listRelation type="transcriptional">'
            '<relation active="c" passive="a"/></listRelation>',
            {"": False},
        ),
    ],
)
def test_local_stemmata_are_verdicts(read, note, right):
    even = '<interp xml:id="Even"><certainty degree="1"/></interp>'
    source = read(tei(f"in <app>{READINGS}<note>{note}</note></app>", back=even))
    assert {verdict.reading: verdict.original for verdict in source.verdicts} == right


def test_a_reading_with_a_mechanical_cause_is_an_error(read):
    source = read(tei("in " + app('<rdg wit="#B" cause="homeoteleuton"/>', lem="caelo")))
    assert source.verdicts == (Verdict(1, "", False),)


def test_collatex_tokens_with_one_normal_form_are_one_reading():
    source = read_source([Path(__file__).parent / "faults/other-formats/collatex-n.json"])
    assert texts(source)["C"] == "uyta breuis ars magna"
    assert [one.readings for one in source.relations] == [
        ("vita brevis ars", "uita breuis ars", "uyta breuis ars")
    ]


def test_unaligned_tokens_keep_their_normal_forms(read):
    witnesses = [
        {"id": name, "tokens": [{"t": "ars"}, {"t": word, "n": "vita"}, {"t": "brevis"}]}
        for name, word in (("A", "uita"), ("B", "vita"))
    ]
    assert read(json.dumps({"witnesses": witnesses})).relations[0].readings == ("vita", "uita")


def graphml(nodes, edges):
    def data(said):
        return "".join(f'<data key="{key}">{value}</data>' for key, value in said.items())

    keys = {key for *_, said in (*nodes, *edges) for key in said}
    return (
        "<graphml>"
        + "".join(f'<key id="{key}" attr.name="{key}"/>' for key in keys)
        + "<graph>"
        + "".join(f'<node id="{node}">{data(said)}</node>' for node, said in nodes)
        + "".join(f'<edge source="{a}" target="{b}">{data(said)}</edge>' for a, b, said in edges)
        + "</graph></graphml>"
    )


@pytest.mark.parametrize("layer", [{"a.c.": "[A]"}, {"witness": "A", "extra": "a.c."}])
def test_a_stemmaweb_tradition(read, layer):
    words = {"s": "#START#", "e": "#END#", "a": "caelum", "b": "celum", "c": "caeli", "d": "clum"}
    nodes = [(n, {"text": word, "is_lemma": n == "b"}) for n, word in words.items()]
    nodes += [(name, {"sigil": name, "hypothetical": name == "α"}) for name in "αABC"]
    paths = {
        "a": {"witnesses": "[A]"},
        "b": {"witnesses": "[B]"},
        "c": {"witnesses": "[C]"},
        "d": layer,
    }
    edges = [(*ends, said) for node, said in paths.items() for ends in (("s", node), (node, "e"))]
    edges += [
        ("a", "b", {"type": "spelling"}),
        ("d", "a", {"type": "spelling"}),
        (
            "a",
            "c",
            {"type": "grammatical", "is_significant": "maybe", "b_derivable_from_a": "true"},
        ),
        *((a, b, {"neolabel": "TRANSMITTED"}) for a, b in ("αA", "αB", "BC")),
    ]
    source = read(graphml(nodes, edges))
    assert texts(source) == {"A": "clum", "B": "celum", "C": "caeli"}
    assert texts(read(graphml(nodes, edges), layer="corrected"))["A"] == "caelum"
    assert texts(source.edition) == {"Edition": "celum"}
    assert source.relations == (Relation(0, ("celum", "clum"), "spelling"),)
    assert source.verdicts == (Verdict(0, "caeli", False),)
    assert source.reference.children["B"] == ["C"]
    assert "1 grammatical" in said(source)


def test_the_sections_of_a_tradition_follow_one_another(read):
    nodes, edges = [("2", {}), ("1", {})], [("1", "2", {"neolabel": "NEXT"})]
    for section, word in (("2", "est"), ("1", "rex")):
        for rank, text in enumerate(("#START#", word, "#END#")):
            nodes.append((f"{section}.{rank}", {"text": text, "rank": rank, "section_id": section}))
        edges += [(f"{section}.{n}", f"{section}.{n + 1}", {"witnesses": "[A, B]"}) for n in (0, 1)]
    assert texts(read(graphml(nodes, edges)))["A"] == "rex est"


@pytest.fixture
def sample(shared):
    return lambda name: read_source([shared / "samples" / name])


def test_calpurnius(shared, sample):
    source = sample("more/calpurnius.xml")
    known = read_source([shared / "data/traditions/calpurnius/collation.tsv"]).witnesses
    whole = {name for name, share in source.collation.coverage_of.items() if share > 0.3}
    assert set(known) <= whole
    assert {source.catalogue[name].kind for name in whole.difference(known)} == {"print"}
    assert frozenset("NG") in map(frozenset, source.reference.groups.values())


def test_the_third_letter_of_john(sample):
    source = sample("more/3_john.xml")
    assert {name: record.kind for name, record in source.catalogue.items()} == dict.fromkeys(
        ("A", "Byz"), "reconstruction"
    )
    assert len(set(source.collation.loci)) == source.edition.attested.sum() == 116
    assert {one.kind for one in source.relations} == {"defective", "orthographic"}
    assert [(one.reading, one.original) for one in source.verdicts[:2]] == [
        ("ο", True),
        ("", False),
    ]


def test_romans(sample):
    right = "01 02 03 04 06 0150 0151 33 1506 2110 P46"
    assert set(sample("more/romans_itsee.xml").witnesses) == set(right.split())


def test_ephesians_has_all_its_dates(sample):
    assert sum(bool(one.date) for one in sample("ubs_ephesians.xml").catalogue.values()) == 73


def test_the_bellum_alexandrinum_has_its_stemma(sample):
    assert groups(sample("ldlt-balex.xml").reference) == {"MU", "TV", "STV", "MSTUV"}


def test_the_relations_of_a_real_tradition_are_all_accounted_for(sample):
    source = sample("more/milestone-401-related.xml")
    assert {"spelling", "punctuation"} < {one.kind for one in source.relations}
    assert "242 relations stay variants" in said(source)
