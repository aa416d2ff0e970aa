"""Counts the slow steps behind each thing that the editor does."""

from unittest import mock

import pytest
from PySide6.QtCore import Qt

from stemmagui.analysis import preparing
from stemmagui.api import opening
from stemmagui.cli.main import run
from stemmagui.figures.stemma import drawing
from stemmagui.gui.heatmap import pane
from stemmagui.gui.workspace import Selection
from stemmagui.model.verdicts import Verdict
from stemmagui.project.judgements import Decision
from stemmagui.project.storage import project_bytes
from stemmagui.runtime.job import Job


@pytest.fixture
def counting(monkeypatch):
    def count(module, name):
        monkeypatch.setattr(module, name, counter := mock.Mock(wraps=getattr(module, name)))
        return counter

    return count


@pytest.fixture
def example(window, settle):
    window.start([], None)
    settle()
    return window


def test_excluding_a_witness_lays_out_each_new_stemma_once(example, settle, counting):
    space = example.workspace
    stemmata = [space.stemma]
    space.changed.connect(lambda: space.stemma == stemmata[-1] or stemmata.append(space.stemma))
    layouts, normalisings = counting(drawing, "fitted"), counting(preparing, "normalise")
    example.witnesses.item(0).setCheckState(Qt.CheckState.Unchecked)
    settle()
    laid_out = [call.args[0].tree for call in layouts.call_args_list]
    assert 1 <= len(laid_out) <= len(stemmata) - 1
    assert all("A" not in tree.witnesses for tree in laid_out)
    assert normalisings.call_count == 1


def test_clicking_a_place_only_recolours(example, settle, counting):
    space, view = example.workspace, example.stemma.estimate.view
    example.stemma.beside.trigger()
    settle()
    counters = (
        counting(drawing, "fitted"),
        counting(preparing, "normalise"),
        counting(pane, "coloured"),
    )
    figures = [view.drawing.figure]
    for places in range(364, 365), range(100, 101), range(0):
        space.select(Selection(places=places))
        settle()
        figures.append(view.drawing.figure)
    assert figures[0] == figures[3] != figures[1] != figures[2]
    assert [counter.call_count for counter in counters] == [0, 0, 0]


def test_a_verdict_is_given_to_the_method_and_normalises_nothing(example, settle, counting):
    space = example.workspace
    before, normalisings = space.result, counting(preparing, "normalise")
    space.edit("Judge", space.project.with_verdict(verdict := Verdict(364, "make", False)))
    assert space.stale and space.apparatus
    settle()
    assert space.judged.verdicts == (verdict,) and space.result.checksum != before.checksum
    space.undo()
    settle()
    assert (space.result, normalisings.call_count) == (before, 0)


@pytest.mark.parametrize(
    "command", ["report -o out.html", "infer -o out.svg", "evidence --group G,M"]
)
def test_a_command_normalises_once(command, counting, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    normalisings, (name, *options) = counting(preparing, "normalise"), command.split()
    project = opening.example(Job()).with_excluded("A").with_decision(Decision("trivial", 3, 4))
    (tmp_path / "work.stemma").write_bytes(project_bytes(project))
    assert run([name, "work.stemma", "--method", "nj", *options]) == 0
    assert normalisings.call_count == 1
