import shlex
from dataclasses import replace

import numpy as np
import pytest

from stemmagui.cli.main import run
from stemmagui.model.collation import LACUNA
from stemmagui.model.errors import StemmaError
from stemmagui.runtime.files import bundled
from stemmagui.simulation import Scenario, simulate

FLAWLESS = Scenario(8, 200, error_rate=0, habits=0, skips=0, damage=0)
GREEK = "ἐν ἀρχῇ ἦν ὁ λόγος καὶ ὁ λόγος ἦν πρὸς τὸν θεόν"


def test_a_seed_decides_the_tradition():
    first, again, other = (simulate(Scenario(8, 200, seed=seed)) for seed in (1, 1, 2))
    assert first.collation.checksum == again.collation.checksum != other.collation.checksum
    assert first.stemma == again.stemma


def test_flawless_scribes_hand_on_any_text():
    collation = simulate(FLAWLESS, GREEK).collation
    assert {collation.text(witness) for witness in range(8)} == {GREEK}


def test_a_text_of_any_length_is_supplied():
    assert simulate(replace(FLAWLESS, words=3000)).collation.places == 3000


def test_a_copy_differs_from_its_exemplar_at_the_stated_rate():
    scenario = replace(FLAWLESS, words=5000, lost=0, error_rate=0.02, unevenness=0, mending=0)
    tradition = simulate(scenario)
    rows = dict(zip(tradition.collation.witnesses, tradition.collation.cells, strict=True))
    rates = [np.mean(rows[link.exemplar] != rows[link.copy]) for link in tradition.stemma.descent]
    assert np.mean(rates) == pytest.approx(0.02, rel=0.15)


def test_the_truth_holds_only_lost_copies_that_left_a_trace():
    stemma = simulate(Scenario(12, 50, lost=0.8)).stemma
    assert stemma.rooted and len(stemma.tops) == 1 and len(stemma.witnesses) == 12
    assert stemma.lost and all(stemma.groups[name] for name in stemma.lost)


def test_a_contaminated_copy_follows_its_second_exemplar_where_the_truth_says():
    tradition = simulate(Scenario(12, lost=0, contamination=0.01, damage=0, unevenness=0, habits=0))
    rows = dict(zip(tradition.collation.witnesses, tradition.collation.cells, strict=True))
    (link,) = tradition.stemma.contamination
    main = tradition.stemma.link_above[link.copy].exemplar
    lean = (rows[link.copy] == rows[link.exemplar]).astype(int) - (rows[link.copy] == rows[main])
    stretch = slice(*link.stretches[0])
    assert lean[stretch].sum() > 0 > np.delete(lean, stretch).sum()


def rows_of(tradition):
    return dict(zip(tradition.collation.witnesses, tradition.collation.cells, strict=True))


def test_a_corrector_takes_four_readings_in_ten_all_through_the_text():
    tradition = simulate(Scenario(12, 8000, lost=0, correction=0.01, damage=0, habits=0, skips=0))
    rows, (link,) = rows_of(tradition), tradition.stemma.contamination
    second, main = rows[link.exemplar], rows[tradition.stemma.link_above[link.copy].exemplar]
    taken = (rows[link.copy] == second)[second != main]
    assert not link.stretches
    assert [half.mean() for half in np.array_split(taken, 2)] == pytest.approx([0.4] * 2, abs=0.1)


def test_dialects_make_flawless_scribes_differ_in_a_few_ways_only():
    cells = simulate(replace(FLAWLESS, witnesses=20, dialects=2)).collation.cells
    assert max(len(set(column)) for column in cells.T.tolist()) in (2, 3)


def test_revisers_change_much_and_lengthen_the_text():
    tradition = simulate(replace(FLAWLESS, words=2000, lost=0, error_rate=0.01, revisers=1))
    rows, link = rows_of(tradition), tradition.stemma.descent[0]
    assert np.mean(rows[link.copy] != rows[link.exemplar]) > 0.06
    assert (rows[link.copy] >= 0).sum() > (rows[link.exemplar] >= 0).sum()


def test_a_selected_apparatus_has_no_singular_readings():
    cells = simulate(Scenario(12, habits=0, damage=0, selection=1)).collation.cells
    counts = [np.unique(column, return_counts=True)[1] for column in cells.T]
    assert max(map(len, counts)) > 1 and min(map(min, counts)) > 1


def test_damage_leaves_a_third_of_every_witness():
    collation = simulate(Scenario(30, 300, damage=1)).collation
    assert (collation.cells == LACUNA).any() and collation.coverage.min() > 0.3


@pytest.mark.parametrize("setting", [{"witnesses": 2}, {"lost": 1}, {"damage": float("nan")}])
def test_impossible_settings_are_refused(setting):
    with pytest.raises(StemmaError, match="must be from"):
        Scenario(**setting)


def test_too_short_a_base_text_is_refused():
    with pytest.raises(StemmaError, match="ten words"):
        simulate(Scenario(), "in principio")


def test_the_example_is_what_its_command_makes(tmp_path, monkeypatch):
    example = bundled("resources/example")
    command = shlex.split((example / "README.md").read_text("utf-8").splitlines()[-1])
    monkeypatch.chdir(example.parents[1])
    assert run([*command[1:], "-o", str(tmp_path / "new")]) == 0
    for name in "collation.tsv", "stemma.dot":
        made, kept = (folder / name for folder in (tmp_path / "new", example))
        assert made.read_text("utf-8") == kept.read_text("utf-8")
