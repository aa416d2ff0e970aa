import csv
import io

import numpy as np
import pytest

from stemmagui.formats.blanks import in_long_runs
from stemmagui.formats.reading import read_pasted
from stemmagui.model.source import Siglum
from tests.sources import said, texts

ROWS = [
    ["A", "B", "C"],
    ["Über", "Über", "Uber"],
    ["allen", "", "allen"],
    ["Gipfeln,", "Gipfeln,", "Wipfeln;"],
    ['"ist', '"ist', "ist"],
    ['Ruh"', 'Ruh"', 'Ruh"'],
]
RIGHT = {
    "A": 'Über allen Gipfeln, "ist Ruh"',
    "B": 'Über - Gipfeln, "ist Ruh"',
    "C": 'Uber allen Wipfeln; ist Ruh"',
}


def saved(rows, separator=",", **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **options).writerows(rows)
    return stream.getvalue()


def typed(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def with_loci(heading, loci):
    return [[locus, *row] for locus, row in zip([heading, *loci], ROWS, strict=True)]


def turned(rows):
    return list(zip(*rows, strict=True))


@pytest.mark.parametrize(
    "content",
    [
        typed(ROWS),
        *(saved(ROWS, separator) for separator in ",;\t|"),
        *(saved(ROWS, separator, quoting=csv.QUOTE_ALL) for separator in ",\t"),
        *(saved(ROWS).encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")),
        saved(ROWS, lineterminator="\r"),
        "sep=;\n" + saved(ROWS, ";"),
        "```csv\n" + saved(ROWS) + "```\n",
        "Wandrers Nachtlied\n\n" + saved(ROWS),
        "Collated in May, 2001\n\n" + saved(ROWS),
        saved([["Exported:", "2001", ""], *ROWS]),
        saved([["Editor", "me", ""], ["Date", "May", ""], [], *ROWS]),
        saved([["α", "", "β"], *ROWS]),
        saved([*ROWS[:3], ["", "", ""], [], *ROWS[3:], ["", "", ""]]),
        saved([*ROWS[:3], *ROWS[:1], *ROWS[3:]]),
        saved([*ROWS, [], ["Checked against the originals", "", ""]]),
        saved([["", *row, ""] for row in ROWS]),
        saved([[f" {cell} " for cell in row] for row in ROWS]),
        saved([[f"{siglum}.txt" for siglum in ROWS[0]], *ROWS[1:]]),
        saved(
            [[*row, note] for row, note in zip(ROWS, ["Notes", "", "sic", "", "", ""], strict=True)]
        ),
        saved(with_loci("", "12345")),
        saved(with_loci("Verse", ["i", "", "", "ii", ""])),
        saved([ROWS[0], *with_loci("", "12345")[1:]]),
        saved(turned(ROWS)),
        saved(turned(with_loci("", "12345"))),
        saved(turned(with_loci("Witness", ["1.1", "1.1", "1.1", "1.2", "1.2"]))),
    ],
)
def test_every_way_of_saving_gives_the_same_collation(read, content):
    assert texts(read(content)) == RIGHT


def test_quotation_marks_that_pair_up_across_rows_are_still_words(read):
    source = read('A,B,C\nx,"quo,x\nusque,usque,usque\ny,tandem",y\n')
    assert texts(source)["B"] == '"quo usque tandem"'


def test_a_word_in_quotation_marks_keeps_them_in_a_tab_file(read):
    assert texts(read('A\tB\n"rex"\trex\nest\test\n'))["A"] == '"rex" est'


def test_a_quoted_cell_may_hold_a_line_break(read):
    assert texts(read('A,B\n"quo\nusque",quo\nest,est\n')) == {"A": "quo usque est", "B": "quo est"}


def test_loci_are_kept_and_carried_down(read):
    source = read("Chapter,Line,A,B\n1,1,rex,rex\n,2,est,est\n2,1,lex,lux\n")
    assert source.collation.loci == ("1.1", "1.2", "2.1")


def test_sigla_that_are_numbers_stay_text(read):
    assert read("01\t1\nrex\trex\nest\tsit\n").witnesses == ("01", "1")


def test_editors_markers(read):
    source = read("A,B,C\nrex,om.,[om]\nest,lac.,[...]\nlex,-,?\n")
    assert texts(source) == {"A": "rex est lex"}
    assert "“om.”" in said(source)


def test_words_that_look_like_markers(read):
    source = read("A,B,C\nna,nan,null\n-,-,-\nlac.,lac.,lac\n?,?,!\n")
    assert source.collation.cells.min() >= 0


def test_markers_can_be_overridden(read):
    table = "A,B\nrex,rex\nest,om.\nlex,xx\n"
    assert texts(read(table, omission_markers=(), lacuna_markers=("xx",)))["B"] == "rex om. ?"


def test_long_runs_of_blanks_are_lacunae_unless_lacunae_are_marked_throughout(read):
    rows = [f"w{n}a,{'' if n == 5 or n >= 60 else f'w{n}a'}" for n in range(100)]
    table = "A,B\n" + "\n".join(rows) + "\n"

    def gaps(source):
        return [texts(source)["B"].split().count(gap) for gap in "-?"]

    assert gaps(read(table)) == [1, 40]
    assert gaps(read(table, long_run=41)) == [41, 0]
    assert gaps(read(table, blanks="lacuna")) == [0, 41]
    assert gaps(read(table + "#LACUNA#,finis\n")) == [1, 40]
    assert gaps(read(table + "".join(f"#LACUNA#,x{n}a\n" for n in range(40)))) == [41, 0]


def test_long_runs_agree_with_a_plain_loop():
    blank = np.random.default_rng(0).random((6, 80)) < 0.7
    for row, found in zip(blank.tolist(), in_long_runs(blank, 4).tolist(), strict=True):
        assert found == [
            any(
                all(row[start : start + 4])
                for start in range(max(place - 3, 0), min(place, 76) + 1)
            )
            for place in range(80)
        ]


@pytest.mark.parametrize("turn", [list, turned])
def test_coded_states(read, turn):
    rows = [
        ["", "Mk.1.1", "Mk.1.2", "Mk.1.4"],
        ["P45", "NA", "2", "1"],
        ["01", "1.0", "", "1"],
        ["B", "1", "2", "?"],
    ]
    source = read(saved(turn(rows)))
    assert source.collation.coded
    assert texts(source) == {"P45": "? 2 1", "01": "1 ? 1", "B": "1 2 ?"}


def test_hands_are_folded_unless_the_editor_parts_them(read):
    table = "700,700-c,B\nrex,,rex\nest,sit,sit\nlex,,lex\nlux,,lux\n"
    assert read(table, fold_hands=False).witnesses == ("700", "700-c", "B")
    folded = read(table, layer="corrected")
    assert texts(folded) == {"700": "rex sit lex lux", "B": "rex sit lex lux"}


def test_the_editor_says_which_sigla_are_manuscripts(read):
    sigla = (Siglum("ed", "other"), Siglum("X", "first-hand", "A"))
    assert texts(read("ed,A,X\nrex,rex,lex\nest,est,est\n", sigla=sigla)) == {"A": "lex est"}


def test_a_cell_under_no_siglum_is_reported(read):
    source = read("A,,B\nrex,,rex\nest,sic,est\n")
    assert source.witnesses == ("A", "B")
    assert "line 3, column 2" in said(source)


def test_pasted_cells():
    assert texts(read_pasted(typed(ROWS).replace("\n", "\r\n"))) == RIGHT


def test_a_witness_may_be_called_like_a_heading(read):
    assert read("MS,B,Nr\nrex,rex,1\nest,sit,2\nlux,lux,3\n").witnesses == ("MS", "B")


def test_a_short_text_that_repeats_words_keeps_its_orientation(read):
    assert read("K,A,L\nthe,said,the\nwarm,that,the\nthat,that,the\n").witnesses == ("K", "A", "L")


def test_a_semicolon_in_every_witness_is_no_separator(read):
    assert texts(read("A,rex;,est,lux\nB,rex;,est,lex\n"))["B"] == "rex; est lex"


def test_a_fragment_in_the_first_row_is_no_title(read):
    assert read("F,rex,,,\nA,rex,est,lux,mundi\nB,rex,sit,lux,mundi\n").witnesses == ("F", "A", "B")


def test_a_column_of_one_remark_does_not_turn_the_table(read):
    rows = "".join(f"rex{letter},lex{letter},seen\n" for letter in "abcdefghi")
    assert read("A,B,Remarks\n" + rows).witnesses == ("A", "B")


def test_rows_of_sentences_that_never_agree(read):
    assert read("A,in principio,erat lux\nB,in initio,fuit lux\nC,initio,lux\n").witnesses == (
        "A",
        "B",
        "C",
    )


def test_distances_whose_top_sigla_a_program_has_respelt(read):
    assert read('"","X01","A.c"\n"01",0,0.5\n"A-c",0.5,0\n').distances.between("01", "A-c") == 0.5


def test_a_table_of_distances(read):
    distances = read(";A;B;C\nA;0\nB;0,5;0\nC;;0,25;0\n").distances
    assert (distances.between("A", "B"), distances.between("B", "C")) == (0.5, 0.25)
    assert np.isnan(distances.between("A", "C"))


def test_two_readings_with_digits_do_not_turn_a_witness_into_loci():
    assert read_pasted("A\tB\tC\n=1+1\tx\ty\n007\tz\tz\n").witnesses == ("A", "B", "C")
