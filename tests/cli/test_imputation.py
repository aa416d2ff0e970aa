import json

import pytest

import stemmagui
from stemmagui import Recipe, StemmaError
from stemmagui.cli.main import run
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.runtime.files import bundled
from tests.traditions import copied

TEXTS, TRUTH = (bundled(f"resources/example/{name}") for name in ("collation.tsv", "stemma.dot"))


@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_one_command_gives_what_two_runs_of_infer_give(compressor, capsys, tmp_path):
    def answer(command, *options):
        shared = TEXTS, "--reference", TRUTH, "--compressor", compressor, "--seed", 2, "--json"
        assert run([command, *map(str, shared + options)]) == 0
        return json.loads(capsys.readouterr().out)

    both = answer("imputation", "--draws", 2, "-o", tmp_path / "pair.svg")
    paper = "--method", "quartet", "--normalise", "none", "--missing"
    raw, imputed = (
        answer("infer", *paper, "keep"),
        answer("infer", *paper, "impute-all", "--draws", 2),
    )
    assert (both["raw"]["score"], both["imputed"]["score"]) == (raw["score"], imputed["score"])
    assert both["imputed"]["draw_scores"] == imputed["draw_scores"]
    assert f"Imputed: {imputed['score']:.1f}%" in (tmp_path / "pair.svg").read_text("utf-8")
    recipe = Recipe(compressor=compressor, seed=2)
    found = stemmagui.imputation(stemmagui.read(TEXTS), stemmagui.read_stemma(TRUTH), recipe)
    assert (found.raw.score, found.imputed.score) == (raw["score"], imputed["score"])


def test_without_a_reference_that_fits_there_are_trees_but_no_scores(tmp_path):
    for reference in None, stemmagui.read_stemma(TRUTH):
        found = stemmagui.imputation(copied(6, 60), reference)
        assert (found.raw.score, found.imputed.heading) == (None, "Imputed")
        assert "%" not in found.summary
        assert bool(found.notices) == bool(reference)
    stemmagui.export(found, tmp_path / "pair.svg")
    assert "As the texts stand" in (tmp_path / "pair.svg").read_text("utf-8")


def test_distances_alone_are_refused():
    with pytest.raises(StemmaError, match="distances alone"):
        stemmagui.imputation(stemmagui.distances(copied(6, 60)))
