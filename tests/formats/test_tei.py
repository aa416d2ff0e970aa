from pathlib import Path

import pytest

from stemmagui.model.errors import FileError
from stemmagui.model.source import Siglum
from tests.apparatuses import ABC, app, tei
from tests.sources import said, texts

FAULTS = Path(__file__).parent / "faults"


@pytest.mark.parametrize(
    ("body", "right"),
    [
        (
            app("B: lex", lem="rex") + app('<lem wit="A">est</lem>', "B:", "C: sit"),
            "rex est|lex -|rex sit",
        ),
        ("x " + app("A: rex", "B: lex") + app("A B C: y"), "x rex y|x lex y|x - y"),
        ("x " + app("A: rex", "B:") + app("A B: y", "C: z"), "x rex y|x - y|x ? z"),
        (
            "x "
            + app('<lem resp="#ed">lux</lem>', "A: rex", "B C: lex")
            + app('<lem source="#ed">y</lem>', "A: z"),
            "x rex z|x lex ?|x lex ?",
        ),
        ("x " + app("A B: rex", lem="rex") + app("C: z", lem="y"), "x rex y|x rex y|x ? z"),
        ("x " + app("B: y", lem="z") * 2 + app("C: et"), "x z z -|x y y -|x z z et"),
        (
            "x "
            + app(
                "A: <gap/>",
                '<rdg wit="#B" type="lac">Def.</rdg>',
                '<rdg wit="#C" type="om">om</rdg>',
            ),
            "x ?|x ?|x -",
        ),
        ("x " + app("A: om.", "B: def.", "C: et praem.", lem="rex"), "x -|x ?|x et rex"),
        (
            "x "
            + app(
                "A: rex",
                '<rdg wit="#B"><supplied reason="lost">rex</supplied></rdg>',
                "C: l<unclear>e</unclear>x",
            ),
            "x rex|x ?|x lex",
        ),
        (
            app(f'<lem wit="#A #B">in {app("B: lex", lem="rex")} est</lem>', "C: alia"),
            "in rex est|in lex est|alia - -",
        ),
        (
            app(
                '<rdgGrp wit="#A #B"><rdg>rex</rdg></rdgGrp>',
                '<rdgGrp type="lac"><rdg wit="#C">lex</rdg></rdgGrp>',
            )
            + " x",
            "rex x|rex x|? x",
        ),
        (
            app(
                '<rdg n="1" wit="A">rex</rdg><rdg n="2" wit="B"/>',
                '<witDetail type="ambiguous" target="1 2" wit="C"/>',
            )
            + " x",
            "rex x|- x|-/rex x",
        ),
        (
            "x " + app("A B: rex", "B: lex", '<witDetail type="lac" wit="#C"/>'),
            "x rex|x lex/rex|x ?",
        ),
        (
            "prin<lb break='no'/>\n cipio<note>no text</note> "
            + app(
                "A B: <choice><corr>rex</corr><sic>rix</sic></choice>",
                "C: <w>a</w><w>b</w><wit>C</wit>",
            ),
            "principio rix|principio rix|principio a b",
        ),
        ("x " + app("cett.: rex", "B: lex"), "x rex|x lex|x rex"),
        ("x " + app("<rdg>lex</rdg><wit>B, C</wit>", lem="rex"), "x rex|x lex|x lex"),
        (
            "a "
            + app("C: <witStart/>")
            + " b "
            + app("B: <witEnd/>")
            + " c "
            + app("A: z", lem="d"),
            "a b c z|a b ? ?|? b c d",
        ),
        (
            'a <lacunaStart wit="#B"/> b <lacunaEnd wit="#B"/> c ' + app("C: z", lem="d"),
            "a b c d|a ? c d|a b c z",
        ),
    ],
)
def test_parallel_segmentation(read, body, right):
    assert "|".join(texts(read(tei(body))).values()) == right


@pytest.mark.parametrize(
    ("uncited", "right"), [("lemma", "rex"), ("unknown", "?"), ("omission", "-")]
)
def test_the_editor_says_what_an_uncited_witness_reads(read, uncited, right):
    body = app('<lem wit="#A">rex</lem>', "B: lex") + app("A B C: est")
    assert texts(read(tei(body), uncited=uncited))["C"] == f"{right} est"


def test_many_that_are_never_cited_were_not_collated(read):
    body = (app("A: lex", lem="rex") + " ") * 40
    assert read(tei(body)).witnesses == ("A",)
    assert read(tei(body), uncited="lemma").witnesses == ("A", "B", "C")


def test_readings_with_numbers_and_no_words_are_states(read):
    source = read(tei('<app><rdg n="a" wit="A B"/><rdg n="b" wit="C"/></app>'))
    assert texts(source) == {"A": "a", "B": "a", "C": "b"}
    assert source.collation.coded


def test_the_only_hand_of_a_manuscript_is_its_scribe(read):
    assert texts(read(tei(app('<rdg wit="#A" hand="#JM">lex</rdg>', "B C: rex"))))["A"] == "lex"


def test_a_lacuna_without_a_start_begins_after_the_last_citation(read):
    body = app("A B C: a") + " b " + app("A B: c", "C: <lacunaEnd/>z") + " d"
    source = read(tei(body))
    assert texts(source)["C"] == "a ? z d"
    assert "line 2: The lacunaEnd of C is unpaired" in said(source)


def test_a_named_member_overrides_its_group_and_a_smaller_group_a_larger(read):
    listed = (
        '<witness xml:id="α"><listWit><witness xml:id="A"/><listWit xml:id="b">'
        '<witness xml:id="B"/><witness xml:id="C"/></listWit></listWit></witness>'
        '<witness xml:id="γ">Common source of <ref target="#A"/> and <ref target="#C"/></witness>'
    )
    body = app("b: lex", "α: rex") + app("C: sit", "α: est") + app("γ: x", "B: y")
    assert texts(read(tei(body, listed))) == {"A": "rex est x", "B": "lex est y", "C": "lex sit x"}


@pytest.mark.parametrize(
    "readings",
    [
        ('<rdg wit="#A" type="a.c.">lex</rdg>', "A B C: rex"),
        ('<rdg wit="#A" hand="#m2">rex</rdg>', "A: lex", "B C: rex"),
        ('<rdg wit="#A" varSeq="2">rex</rdg>', '<rdg wit="#A" varSeq="1">lex</rdg>', "B C: rex"),
        (
            '<rdg xml:id="r" wit="#A">lex</rdg>',
            "A B C: rex",
            '<witDetail target="#r" wit="#A">a.c.</witDetail>',
        ),
        ("A*: lex", "Ac B C: rex"),
        ("Aac: lex", "Apc B C: rex"),
        ("A: lex a.c.", "A B C: rex"),
        ("A: <subst><del>l</del> <add>r</add></subst>ex", "B C: rex"),
    ],
)
def test_hands_belong_to_their_manuscript(read, readings):
    content = tei(app(*readings) + app("A B: est", "C: sit"))
    assert texts(read(content)) == {"A": "lex est", "B": "rex est", "C": "rex sit"}
    assert texts(read(content, layer="corrected"))["A"] == "rex est"


def test_numbered_sigla_are_manuscripts_unless_their_holder_or_the_editor_says_otherwise(read):
    body = app("T T1: rex", "T2: lex")
    flat = "".join(f'<witness xml:id="{name}"/>' for name in ("T", "T1", "T2"))
    held = flat.replace("/>", "><listWit>", 1) + "</listWit></witness>"
    assert read(tei(body, flat)).witnesses == ("T", "T1", "T2")
    assert read(tei(body, held)).witnesses == ("T",)
    assert read(tei(body, held), sigla=(Siglum("T2"),)).witnesses == ("T", "T2")


def test_editions_are_no_witnesses_unless_all_are(read):
    editions = '<listWit xml:id="editions"><witness xml:id="P"/><witness xml:id="Q"/></listWit>'
    assert read(tei(app("A B P: rex", "C Q: lex"), ABC + editions)).witnesses == ("A", "B", "C")
    assert read(tei(app("P: rex", "Q: lex"), editions)).witnesses == ("P", "Q")


@pytest.mark.parametrize(
    ("shorthand", "right"),
    [
        (" ", "a - - - e f"),
        ("x", "a x - - e f"),
        ("b x d", "a b x d e f"),
        ("x ... y", "a x c y e f"),
        ("x praem.", "a x b c d e f"),
        ("x add.", "a b c d x e f"),
        ("post c add. x", "a b c x d e f"),
        ("c om.", "a b - d e f"),
        ("iter.", "a b c d b c d e f"),
        ("post e transp.", "a - - - e b c d f"),
        ("ante a transp.", "b c d a - - - e f"),
        ("illeg.", "a ? ? ? e f"),
        ("x in ras. corr.", "a ? ? ? e f"),
    ],
)
def test_classical_text_editor_shorthand(read, shorthand, right):
    source = read(
        tei(f'a <app to="#w"><rdg wit="#B">{shorthand}</rdg></app>b c d<anchor xml:id="w"/> e f')
    )
    assert texts(source)["B"] == right
    assert texts(source)["A"] == "a b c d e f"
    assert ("Not understood" in said(source)) == ("ras." in shorthand)


def test_overlapping_lemmata_outside_the_text(read):
    body = '<anchor xml:id="s"/>a <anchor xml:id="t"/>b<anchor xml:id="u"/> <w xml:id="c">c</w> d'
    entries = (
        '<listApp><app from="#s" to="#u"><rdg wit="#A">inv.</rdg><rdg wit="#B">x b</rdg></app>'
        '<app from="#t" to="#c"><rdg wit="#B">b y</rdg></app>'
        '<app from="#c"><rdg wit="#C">z</rdg></app>'
        '<app from="#u" to="#u"><rdg wit="#C">et</rdg></app></listApp>'
    )
    right = {"A": "b a - c d", "B": "x b - y d", "C": "a b et z d"}
    assert texts(read(tei(body, back=entries))) == right


def test_itsee_numbers_its_words(read):
    source = read(
        '<TEI><app n="V1" type="lac"><lem wit="editorial">Whole verse</lem>'
        '<rdg type="lac" wit="04">Def.</rdg></app>'
        '<app n="V1" from="2" to="4" type="main"><lem wit="basetext">εν αρχη</lem>'
        '<rdg n="a" varSeq="1" wit="01 02*">εν αρχη<wit><idno>01</idno></wit></rdg>'
        '<rdg n="b" varSeq="2" wit="02C 02 03">αρχη</rdg><rdg n="zz" wit="05">lac</rdg></app></TEI>'
    )
    assert texts(source) == {"01": "εν αρχη", "02": "εν αρχη", "03": "αρχη"}
    assert source.collation.loci == ("V1/2-4",)


def test_loci_come_from_the_divisions(read):
    body = f'<lg n="1"><l n="1">a</l><l n="2">{app("B: c", lem="b")}</l></lg>'
    assert read(tei(body)).collation.loci == ("1.1", "1.2")


def test_named_characters_need_no_dtd(read):
    content = '<!DOCTYPE TEI SYSTEM "tei.dtd">' + tei(
        app("B: &eacute;t&eacute;", lem="&aelig;stas")
    )
    assert texts(read(content)) == {"A": "æstas", "B": "été", "C": "æstas"}


@pytest.mark.parametrize("cited", ["BC", "#B; #C"])
def test_sigla_run_together_or_parted_by_semicolons(read, cited):
    source = read(tei(app(f'<rdg wit="{cited}">canto</rdg>', lem="cano")))
    assert texts(source) == {"A": "cano", "B": "canto", "C": "canto"}


@pytest.mark.parametrize("content", ["<unclear/>", "<damage/>", "<note>illegible</note>"])
def test_a_reading_that_cannot_be_made_out_is_no_omission(read, content):
    assert texts(read(tei("arma " + app(f"B: {content}", lem="cano"))))["B"] == "arma ?"


def test_a_glyph_is_no_omission(read):
    assert texts(read(tei(app('B: <g ref="#et"/>', lem="et"))))["B"] == "⟨et⟩"


def test_location_referenced_entries_leave_the_uncited_with_the_text(read):
    body = f"arma cano {app('B: canto')} qui {app('C: quo', lem='qui')}"
    declared = '<variantEncoding method="location-referenced"/></teiHeader>'
    source = read(tei(body).replace("</teiHeader>", declared))
    assert texts(source) == {"A": "arma cano qui", "B": "arma canto qui", "C": "arma cano quo"}
    assert "most like it: “cano”" in said(source)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("tei/abbreviation-marks", dict.fromkeys("ABCD", "eius domini")),
        ("tei/collatex-xml", {"B": "The white cat sat - and slept on a mat ."}),
        ("tei/copy-of", dict.fromkeys("CD", "sol lucet rosa floret in horto")),
        ("tei/corpus-matrix", {"B": "the mill - down", "D": "the hill turned down"}),
        ("tei/declared-encoding", {"C": "λόγος"}),
        (
            "tei/lemma-from-edition",
            {"C": "rosa floret in horto sol in horto", "D": "- - - sol in horto"},
        ),
        ("tei/marker-in-shared-reading", {"A": "rosa floret in horto", "D": "? ? sub horto"}),
        ("tei/page-break", {"A": "rosa floret in sub horto"}),
        ("tei/stand-off-lemma", {"A": "rosa floret in horto", "C": "viola floret in horto"}),
        (
            "tei/undeclared-method",
            {
                "A": "arma virumque cano Troiae qui primus",
                "D": "arma virumque canto Troiae qui prius",
            },
        ),
        ("tei/wit-ref", {"msB": "rosa viret in", "msC": "rosa viret in"}),
        (
            "witnesses/two-lists",
            {
                "A": "the mill burned down today ? ? ? ? ?",
                "X": "? ? ? ? ? a ship sailed north early",
            },
        ),
    ],
)
def test_as_the_guidelines_mean_it(read, name, right):
    found = texts(read((FAULTS / f"{name}.xml").read_bytes()))
    assert {siglum: found[siglum] for siglum in right} == right


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("tei/wit-ref", "msA msB msC"),
        ("witnesses/hand-note", "V P N M"),
        ("witnesses/hand-suffixes", "01 02 03 04"),
    ],
)
def test_hands_and_remarks_are_no_witnesses(read, name, right):
    assert read((FAULTS / f"{name}.xml").read_bytes()).witnesses == tuple(right.split())


@pytest.mark.parametrize("layer", ["first", "corrected"])
def test_a_restored_word_stands_in_both_layers(read, layer):
    assert texts(read((FAULTS / "tei/restore.xml").read_bytes(), layer=layer))["B"] == "rosa x"


def test_a_transposed_line_keeps_the_entries_in_it(read):
    lines = f'<l xml:id="x">a {app("C: z", lem="b")}</l><l xml:id="y">c</l>'
    body = app('<rdg wit="#B #C"><l copyOf="#y"/><l sameAs="#x"/></rdg>', lem=lines)
    found = {name: text.replace("-", "").split() for name, text in texts(read(tei(body))).items()}
    assert found == {"A": ["a", "b", "c"], "B": ["c", "a", "b"], "C": ["c", "a", "z"]}


def test_a_copy_of_nothing_is_no_omission(read):
    assert texts(read(tei("x " + app('<rdg wit="#B" copyOf="#gone"/>', lem="y"))))["B"] == "x ?"


def test_copies_of_copies_are_refused_past_the_limit(read):
    body = '<seg xml:id="s0">a</seg>' + "".join(
        f'<seg xml:id="s{n + 1}">' + f'<seg copyOf="#s{n}"/>' * 10 + "</seg>" for n in range(12)
    )
    with pytest.raises(FileError, match="past the limit"):
        read(tei(body + app("A: x", "B: y")))


def test_entries_outside_the_text_find_their_words_by_line(read):
    body = '<lg n="1"><l n="1">et sol, et luna</l><l n="2">et rosa in horto floret</l></lg>'
    entries = (
        '<listApp><app loc="1.1"><lem>sol</lem><rdg wit="#A">sal</rdg></app>'
        '<app loc="2"><lem>et</lem><rdg wit="#B">ut</rdg></app>'
        '<app loc="2"><lem>in ... floret</lem><rdg wit="#C"/></app></listApp>'
    )
    assert texts(read(tei(body, back=entries))) == {
        "A": "et sal et luna et rosa in horto floret",
        "B": "et sol, et luna ut rosa in horto floret",
        "C": "et sol, et luna et rosa - - -",
    }


@pytest.mark.parametrize(
    "body",
    [
        'a b c <note><app><lem>b</lem><rdg wit="#B">x</rdg></app></note>',
        '<l xml:id="v">a b c</l><app from="#v"><lem>b</lem><rdg wit="#B">x</rdg></app>',
        'a <anchor xml:id="v"/><note>'
        '<app from="#v"><lem>b</lem><rdg wit="#B">x</rdg></app></note> b c',
    ],
)
def test_a_lemma_says_which_of_the_words_are_meant(read, body):
    assert texts(read(tei(body))) == {"A": "a b c", "B": "a x c", "C": "a b c"}


def test_a_repeated_word_does_not_make_an_entry_a_reference(read):
    lines = [("iam", "iam"), ("rosa", "floret"), ("sol", "lucet")]
    body = "".join(
        f'<l n="{n}">{word} <app loc="{n}"><lem>{lemma}</lem><rdg wit="#B">x</rdg></app></l>'
        for n, (word, lemma) in enumerate(lines, 1)
    )
    assert texts(read(tei(body)))["B"] == "iam x rosa x sol x"


def test_a_base_edition_named_on_every_lemma_is_no_conjecture(read):
    body = app('<lem source="#ed">a</lem>', "B: x") + app('<lem source="#ed">b</lem>', "A C: y")
    assert texts(read(tei(body))) == {"A": "a y", "B": "x b", "C": "a y"}


def test_a_partly_lost_reading_is_the_one_that_fits(read):
    body = app("A: floret", "B: viret", 'C: flo<gap reason="lost"/>')
    assert texts(read(tei(body)))["C"] == "floret"


def test_texts_of_a_corpus_may_share_a_witness(read):
    first = tei("a " + app("A: b", "B: c"), '<witness n="A"/><witness n="B"/>')
    second = tei("d " + app("A: e", "C: f"), '<witness n="A"/><witness n="C"/>')
    found = texts(read(f"<teiCorpus>{first}{second}</teiCorpus>"))
    assert found == {"A": "a b d e", "B": "a c ? ?", "C": "? ? d f"}


def test_loci_keep_the_address_of_an_entry(read):
    entry = '<app n="K1V2U4"><rdg wit="A">x</rdg><rdg wit="B C">y</rdg></app>'
    body = f'<lg n="K1"><l n="K1V2">a {entry}</l></lg><lg n="2"><l n="21">b</l></lg>'
    assert read(tei(body)).collation.loci == ("K1V2", "K1V2U4", "2.21")
