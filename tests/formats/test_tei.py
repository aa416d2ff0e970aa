import pytest

from stemmagui.model.source import Siglum
from tests.sources import said, texts

ABC = '<witness xml:id="A"/><witness xml:id="B"/><witness xml:id="C"/>'


def tei(body, witnesses=ABC, back=""):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>no text</title>'
        f"<listWit>{witnesses}</listWit></teiHeader><text><front>no text</front>\n"
        f"<body><p>{body}</p></body><back>{back}</back></text></TEI>"
    )


def app(*readings, lem=None):
    """Each reading is "sigla: content" or a whole element."""
    parts = [] if lem is None else [f"<lem>{lem}</lem>"]
    for reading in readings:
        sigla, _, content = reading.partition(":")
        wit = " ".join(f"#{siglum}" for siglum in sigla.split())
        parts.append(reading if reading[0] == "<" else f'<rdg wit="{wit}">{content}</rdg>')
    return f"<app>{''.join(parts)}</app>"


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
