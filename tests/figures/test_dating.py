import pytest

from stemmagui.figures.dating import read_year, written_year
from stemmagui.model.errors import StemmaError

DATES = {
    "1150": 1150,
    "c. 1200": 1200,
    "1120–40": 1130,
    "1380-1420": 1400,
    "s. XII": 1150,
    "saec. xii ex.": 1188,
    "XII²": 1175,
    "s. X/XI": 1000,
    "12th century": 1150,
    "9": 850,
    "300 BC": -300,
    "s. II B.C.": -150,
}


@pytest.mark.parametrize(("date", "year"), DATES.items())
def test_a_date_is_its_middle_year(date, year):
    assert read_year(date) == year == read_year(written_year(year))


@pytest.mark.parametrize("date", ["old", "11500", "s. IIX", "0", "9999"])
def test_what_is_no_date(date):
    with pytest.raises(StemmaError, match="no date"):
        read_year(date)
