from collections import Counter

import pytest

from stemmagui.model.collation import Gap
from stemmagui.preparation.imputation import draw_donors, filled
from tests.traditions import collation

TABLE = collation(A="sol luna - -", B="sol - - -", C="sal luna - -", D="sal ? caeli -")


def test_imputing_lacunae_touches_nothing_else_and_draws_in_proportion():
    draws = [filled(TABLE, draw_donors(TABLE, False, seed)) for seed in range(600)]
    assert all(draw.imputed.sum() == 1 and draw.imputed[3, 1] for draw in draws)
    assert all(draw.text(1) == "sol" and draw.text(0) == "sol luna" for draw in draws)
    drawn = Counter(draw.cell(3, 1) for draw in draws)
    assert set(drawn) == {"luna", Gap.OMISSION}
    assert drawn["luna"] / 600 == pytest.approx(2 / 3, abs=0.06)


def test_algorithm_1_fills_every_gap_but_ends_on_a_place_that_is_empty_throughout():
    whole = filled(TABLE, draw_donors(TABLE, True, 0))
    assert [whole.text(w).split()[1:] for w in range(4)] == [["luna", "caeli"]] * 4
    assert not whole.imputed[:, 3].any()
