import json

import pytest

from stemmagui.cli.main import run
from stemmagui.metrics.strings.registry import METRICS


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.tsv"
    path.write_text("x\ty\tz\naa\taa\tq\nbb\taa\tq\ncc\tcc\tq\n", "utf-8")
    return str(path)


def answer(capsys, *arguments):
    assert run(["metrics", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_accuracy_is_a_percentage_over_ordered_pairs(book, capsys):
    found = answer(capsys, book, "--metric", "lv", "--language", "x", "--language", "y")
    assert found["accuracy"] == {"lv": pytest.approx(100 * (0.5 + 0 + 1 + 1 + 0 + 1) / 6)}


def test_all_metrics_by_default_and_both_exports(book, capsys, tmp_path):
    table, chart = tmp_path / "out.csv", tmp_path / "out.svg"
    assert list(answer(capsys, book, "-o", str(table), "-o", str(chart))["accuracy"]) == [*METRICS]
    assert "mncs,all,x,y,50.0000" in table.read_text("utf-8")
    assert "x → y" in chart.read_text("utf-8")


def test_a_tradition(tmp_path, capsys):
    path = tmp_path / "collation.tsv"
    path.write_text("A\tB\nin\tin\nprincipio\tprincipio\nerat\terat\nverbum\tuerbum\n", "utf-8")
    found = answer(capsys, str(path), "--tradition", "--passage", "2", "--metric", "dl")
    assert (found["accuracy"], found["fragments"]) == ({"dl": 100}, 2)


def test_an_unknown_language_is_refused(book, capsys):
    assert run(["metrics", book, "--language", "w"]) == 2
    assert "book.tsv: There is no language called “w”" in capsys.readouterr().err
