"""Only manuscripts are drawn as manuscripts."""

import pytest

from stemmagui.model.source import Siglum
from tests.apparatuses import ABC, app, tei
from tests.sources import said, texts


def table(**columns):
    rows = zip(*(text.split() for text in columns.values()), strict=True)
    lines = [columns, *([cell.strip("-") for cell in row] for row in rows)]
    return "".join("\t".join(line) + "\n" for line in lines)


def roles(source):
    return {siglum.name: siglum.role for siglum in source.chosen.sigla}


FULL, SLIGHT = "rex est lux mundi et sol", "- sit - - - -"


@pytest.mark.parametrize("hand", ["700-c", "700c2′", "700a", "700V", "700*", "700-2", "700mg"])
def test_a_siglum_that_extends_another_and_has_little_text_is_its_hand(read, hand):
    content = table(**{"700": FULL, hand: SLIGHT, "33": FULL})
    assert read(content).witnesses == ("700", "33")
    assert read(content, fold_hands=False).witnesses == ("700", hand, "33")
    assert read(content, sigla=(Siglum(hand),)).witnesses == ("700", hand, "33")


@pytest.mark.parametrize(
    "columns",
    [
        {"A": FULL, "Ac": FULL},
        {"A": FULL, "Ab": FULL, "Ac": SLIGHT},
        {"T": FULL, "T2": SLIGHT},
        {"206": FULL, "206S": SLIGHT},
        {"H": FULL, "H.2": SLIGHT},
    ],
)
def test_other_manuscripts_only_look_like_hands(read, columns):
    assert read(table(**columns, Z=FULL)).witnesses == (*columns, "Z")


@pytest.mark.parametrize(
    ("first", "later", "name"), [("A*", "Apc", "A"), ("L60-1", "L60-2", "L60")]
)
def test_a_manuscript_may_be_named_only_by_its_hands(read, first, later, name):
    in_table = table(**{first: "rex est", later: "lex est", "B": "rex sit"})
    in_tei = tei(
        app(f"{first} B: rex", f"{later}: lex") + app(f"{first} {later}: est", "B: sit"), ""
    )
    for content in (in_table, in_tei):
        assert texts(read(content)) == {name: "rex est", "B": "rex sit"}
        assert texts(read(content, layer="corrected"))[name] == "lex est"


def numbered(*others):
    """Twelve manuscripts with errors of their own, and texts without any."""
    sigla = [str(number) for number in range(101, 113)] + list(others)
    return "".join(
        app(" ".join(s for s in sigla if s != wrong) + f": w{n}", f"{wrong}: x{n}")
        for n, wrong in enumerate(sigla[:12] * 2)
    )


def test_unnumbered_texts_without_errors_are_editors_texts(read):
    source = read(tei(numbered("XQ27", "Koi", "vg", "Origen"), ""))
    assert {name for name in source.witnesses if not name.isdigit()} == {"vg", "Origen"}
    assert {name: record.kind for name, record in source.catalogue.items()} == {
        "XQ27": "edition",
        "Koi": "reconstruction",
    }
    assert source.edition.witnesses == ("XQ27",)


def test_the_editor_can_make_an_edition_a_witness_and_a_witness_an_edition(read):
    sigla = (Siglum("XQ", "print"), Siglum("101", "edition"))
    source = read(tei(numbered("XQ"), ""), sigla=sigla)
    assert "XQ" in source.witnesses and source.catalogue["XQ"].kind == "print"
    assert "101" not in source.witnesses and source.edition.witnesses == ("101",)


def test_an_unnumbered_witness_with_errors_of_its_own_stays(read):
    own = app(" ".join(map(str, range(101, 113))) + ": a", "RP: b") * 5
    assert "RP" in read(tei(numbered("RP") + own, "")).witnesses


def test_among_letters_a_faultless_witness_may_be_the_exemplar(read):
    body = (app("A NA C: a", "B: b") + app("A NA B: c", "C: d")) * 20
    assert set(read(tei(body, "")).witnesses) == {"A", "B", "C", "NA"}
    assert {"A", "B"} < set(read(tei(numbered("A", "B"), "")).witnesses)


def consulted(rare):
    body = "".join(f"et {app(f'{name}: x', lem='y')} " for name in "ABCD".replace(rare, "") * 40)
    return tei(body + app(f"{rare}: z", lem="y") * 3, ABC + '<witness xml:id="D"/>')


def test_a_source_cited_three_times_is_known_only_there(read):
    source = read(consulted("D"))
    assert texts(source)["D"].replace("? ", "") == "z z z"
    assert "known only where cited: D" in said(source)
    assert "?" not in texts(read(consulted("D"), sigla=(Siglum("D"),)))["D"]


def test_the_base_manuscript_seldom_departs_from_the_text(read):
    assert "?" not in texts(read(consulted("A")))["A"]
    assert "?" in texts(read(consulted("A"), sigla=(Siglum("A", sporadic=True),)))["A"]


def test_a_codex_with_a_greek_siglum_has_hands_and_a_lost_copy_has_none(read):
    def holder(name, words, *held):
        inner = "".join(f'<witness xml:id="{one}"/>' for one in held)
        return f'<witness xml:id="{name}">{words}<listWit>{inner}</listWit></witness>'

    listed = holder("α", "Codex Albus 12", "α1", "α2") + holder("β", "", "β1", "β2")
    listed += '<witness sameAs="#β2" xml:id="x"/>'
    source = read(tei(app("α1 β1: rex", "α2 x: lex"), listed))
    assert texts(source) == {"α": "rex", "β1": "rex", "β2": "lex"}


def test_a_consensus_of_all_the_manuscripts_is_a_group(read):
    listed = ABC + '<witness xml:id="ω">Consensus of all the manuscripts</witness>'
    body = app('<lem resp="#me">lux</lem>', "ω: rex", "C: lex")
    assert texts(read(tei(body, listed))) == {"A": "rex", "B": "rex", "C": "lex"}


@pytest.mark.parametrize(
    ("declaration", "role"),
    [
        ("><bibl><pubPlace>Venice</pubPlace><date>1495</date></bibl>", "print"),
        (">editio princeps", "print"),
        ("><bibl><editor>Weiss</editor><date>1911</date></bibl>", "edition"),
        (">Reconstructed text of the archetype", "reconstruction"),
        (' type="version">', "version"),
        (' ana="#father">', "quotation"),
        (">A 660, the version sent to her sister", "manuscript"),
    ],
)
def test_kinds_come_from_the_declarations(read, declaration, role):
    source = read(
        tei(app("A B: rex", "C X: lex"), f'{ABC}<witness xml:id="X"{declaration}</witness>')
    )
    assert roles(source)["X"] == source.catalogue["X"].kind == role
    assert ("X" in source.witnesses) == (role not in ("edition", "reconstruction"))


def test_a_modern_print_is_a_witness_beside_modern_manuscripts(read):
    listed = "".join(f'<witness n="{name}"><origDate when="1859"/></witness>' for name in "AB")
    listed += (
        '<witness n="P"><bibl><publisher>Roberts</publisher><date>1890</date></bibl></witness>'
    )
    assert roles(read(tei(app("A: rex", "B P: lex"), listed)))["P"] == "print"
