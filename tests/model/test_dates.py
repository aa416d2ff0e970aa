import pytest
from hypothesis import given
from hypothesis import strategies as st

from stemmagui.model.catalogue import FIRST_YEAR, LAST_YEAR, Date
from stemmagui.model.dates import read_date, written_date
from stemmagui.model.errors import StemmaError

DATES = {
    (1455, 1455): "1455|a. 1455|anno 1455|AD 1455|[1455?]|1455-03-12|1455/03/12|1455-03|12.3.1455"
    "|12 March 1455|March 12, 1455|3. Mai 1455|1er août 1455|1455-03-12 00:00:00|in 1455",
    (1175, 1225): "c. 1200|ca 1200|um 1200|vers 1200|intorno al 1200|~1200|1200 ca.",
    (1445, 1465): "circa 1455",
    (1120, 1140): "1120–40|1120-1140|1120/40|1120×1140|between 1120 and 1140|c. 1120–40"
    "|zwischen 1120 und 1140|entre 1120 et 1140|tra il 1120 e il 1140|post 1120 ante 1140"
    "|after 1120, before 1140",
    (1399, 1400): "1399/1400|1399/00",
    (1450, 1459): "1450s",
    (1001, 1100): "XI|s. XI|saec. xi|S.XI|11|11th century|11th-century|11th c.|eleventh century"
    "|XIe siècle|XIᵉ s.|11. Jh.|11. Jahrhundert|sec. XI|XI secolo|XI° sec.|s. 11",
    (1051, 1075): "s. XI 3/4|s. XI¾|saec. XI³/₄|third quarter of the 11th century"
    "|3. Viertel 11. Jh.|3e quart du XIe siècle|terzo quarto del sec. XI|3/4 XI|s. XI (3/4)",
    (1026, 1075): "s. XI 2/4–3/4|s. XI med.|mid-11th century|Mitte des 11. Jh.|milieu du XIe s."
    "|metà del sec. XI|s. XImed",
    (1401, 1450): "saec. xv¹|s. XV 1|s. xv1|XV^1|s. XV 1/2|first half of the fifteenth century"
    "|1. Hälfte 15. Jh.|1. H. 15. Jh.|1re moitié du XVe siècle|prima metà del Quattrocento",
    (1151, 1200): "XII²|s. XII 2/2|seconde moitié du XIIe siècle|seconda metà del XII secolo"
    "|zweite Hälfte des 12. Jahrhunderts",
    (1176, 1200): "s. XII ex.|XIIex|late 12th century|Ende 12. Jh.|fin du XIIe siècle"
    "|fine del XII sec.|last quarter of the twelfth century|saeculo XII exeunte",
    (1101, 1125): "s. XII in.|early 12th c.|Anfang des 12. Jh.|début XIIe s.|inizio sec. XII",
    (1101, 1133): "s. XII 1/3|1. Drittel 12. Jh.|first third of the 12th century",
    (1176, 1225): "s. XII/XIII|12./13. Jh.|s. XII ex.–XIII in.|late 12th or early 13th century"
    "|fin XIIe - début XIIIe siècle",
    (1101, 1300): "s. XII–XIII|12th-13th centuries|XIIe ou XIIIe siècle|12th or 13th century",
    (276, 325): "3/4|s. III/IV",
    (401, 500): "V|Ve siècle|s. V",
    (FIRST_YEAR, 1300): "ante 1300|before 1300|vor 1300|avant 1300|prima del 1300|not after 1300",
    (1300, LAST_YEAR): "post 1300|after 1300|nach 1300|après 1300|dopo il 1300",
    (-300, -300): "300 BC|300 B.C.E.|300 v. Chr.|300 av. J.-C.|300 a.C.|-300|-0300",
    (-200, -101): "s. II B.C.|2nd century BC|2. Jh. v. Chr.|IIe s. av. J.-C.",
    (-125, -101): "late 2nd century BC",
    (-300, -250): "300–250 BC",
    (-50, 20): "50 BC – AD 20",
    (9, 9): "AD 9|9 n. Chr.",
}


@pytest.mark.parametrize(
    ("text", "years"), [(text, years) for years, ways in DATES.items() for text in ways.split("|")]
)
def test_a_date_is_an_interval(text, years):
    assert read_date(text) == Date(*years, text)


@pytest.mark.parametrize(
    "text",
    ["", "old", "11500", "s. IIX", "0", "9999", "1400–1300", "AH 700", "s. XI 5/4", "1200-", "ex."],
)
def test_what_is_no_date(text):
    with pytest.raises(StemmaError, match="no date"):
        read_date(text)


@given(st.lists(st.integers(FIRST_YEAR, LAST_YEAR).filter(bool), min_size=2, max_size=2))
def test_years_are_written_so_that_they_read_back(years):
    read = read_date(written_date(Date(*sorted(years))))
    assert [read.earliest, read.latest] == sorted(years)


@given(st.text("0123456789xvi/-–. sabcde²", max_size=12))
def test_any_text_is_a_date_or_is_refused(text):
    try:
        date = read_date(text)
    except StemmaError:
        return
    assert date.earliest <= date.middle <= date.latest
