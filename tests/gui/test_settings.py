"""A control changes what it names and nothing else, and changing it back restores the result."""

from dataclasses import asdict

import pytest
from PySide6.QtWidgets import QCheckBox, QComboBox

import stemmagui
from stemmagui import Recipe, Source
from stemmagui.analysis.registry import METHODS, TREATMENTS
from stemmagui.gui.settings_panel import SettingsPanel
from stemmagui.metrics.compressors import COMPRESSORS
from stemmagui.project.state import Project
from tests.traditions import copied

OWN = {"normalise": ("case",), "replacements": (("ae", "e"),), "seed": 3, "draws": 2}
CONTROLS = "impute", "method", "compressor", "distance", "missing", "draws", "seed"


@pytest.fixture
def panel(workspace, qtbot):
    qtbot.addWidget(made := SettingsPanel(workspace))
    return made


def value(control):
    if isinstance(control, QComboBox):
        return control.currentIndex()
    return control.isChecked() if isinstance(control, QCheckBox) else control.value()


def put(control, to):
    if isinstance(control, QComboBox):
        control.setCurrentIndex(to)
    else:
        (control.setChecked if isinstance(control, QCheckBox) else control.setValue)(to)


def other_values(control):
    if isinstance(control, QComboBox):
        return set(range(control.count())) - {value(control)}
    return {not value(control) if isinstance(control, QCheckBox) else value(control) + 1}


def changed(old, new):
    return {name for name, was in asdict(old).items() if getattr(new, name) != was}


@pytest.mark.parametrize("missing", TREATMENTS)
@pytest.mark.parametrize("method", METHODS)
def test_every_control_under_every_method(panel, workspace, settle, method, missing):
    recipe = Recipe(method, compressor="bzip2", missing=missing, **OWN)
    workspace.open(Project(Source("t", copied(6, 60)), recipe=recipe))
    settle()
    first = workspace.result
    assert (
        first.stemma.splits() == stemmagui.infer(workspace.project.source, recipe).stemma.splits()
    )
    for name in CONTROLS:
        if name == "compressor" and not recipe.compresses:
            continue
        control = getattr(panel, name)
        shown = {each: value(getattr(panel, each)) for each in CONTROLS}
        for other in other_values(control):
            put(control, other)
            now = workspace.project.recipe
            assert changed(recipe, now) == {"missing" if name == "impute" else name}
            moved = {each for each in CONTROLS if value(getattr(panel, each)) != shown[each]}
            assert moved == {name} | (
                {"compressor"} if now.compresses != recipe.compresses else set()
            )
            put(control, shown[name])
            assert workspace.project.recipe == recipe
        settle()
        assert workspace.result == first


@pytest.mark.parametrize("compressor", COMPRESSORS)
@pytest.mark.parametrize("method", ["stemma", "parsimony", "rhm", "nj"])
def test_a_compressor_brings_what_uses_it_and_says_so(panel, workspace, method, compressor):
    recipe = Recipe(method, "mismatch", missing="impute", **OWN)
    workspace.open(Project(Source("t", copied(6, 60)), recipe=recipe))
    put(panel.compressor, panel.compressor.findData(compressor))
    now, moved = workspace.project.recipe, "distance" if method == "nj" else "method"
    assert now.compressor == compressor
    assert (now.method, now.distance) in {("nj", "ncd"), ("compression", "mismatch")}
    assert changed(recipe, now) - {"compressor"} == {moved}
    assert f"uses no compressor, so the {moved} is now “Compression" in panel.remark.text()
    workspace.undo()
    assert (workspace.project.recipe, panel.remark.text()) == (recipe, "")


def test_what_few_need_is_folded_away(panel, workspace):
    workspace.open(Project(Source("t", copied(6, 60)), recipe=Recipe.paper(True)))

    def shown():
        return {name for name in CONTROLS if getattr(panel, name).isVisibleTo(panel)}

    assert shown() == {"impute", "method", "compressor"}
    panel.more.click()
    assert shown() == set(CONTROLS)
