from lxml import etree

import stemmagui
from stemmagui import Recipe
from stemmagui.gui.files import exporting
from stemmagui.gui.imputation import ImputationDialog


def test_two_trees_for_any_compressor_leave_the_settings_alone(
    window, settle, tmp_path, monkeypatch
):
    window.start([], None)
    settle()
    project = window.workspace.project
    window.menus.commands["The 2009 Experiment…"].trigger()
    dialog = window.findChild(ImputationDialog)
    for compressor in "gzip", "zstd":
        dialog.compressor.setCurrentIndex(dialog.compressor.findData(compressor))
        settle()
        for impute, tree in zip((False, True), dialog.trees, strict=True):
            stemma = stemmagui.infer(project.source, Recipe.paper(impute, compressor)).stemma
            score = stemmagui.score(stemma, project.reference).similarity
            assert tree.title.text().endswith(f": {score:.1f}%")
            assert tree.view.drawing and tree.current
    assert window.workspace.project == project
    monkeypatch.setattr(exporting, "ask_where_to_save", lambda *_: tmp_path / "pair.svg")
    dialog.export.click()
    settle()
    assert dialog.trees[1].title.text() in "".join(
        etree.parse(tmp_path / "pair.svg").getroot().itertext()
    )
    window.workspace.edit("Exclude", project.with_excluded(project.source.witnesses))
    settle()
    assert not (dialog.experiment or dialog.export.isEnabled() or dialog.trees[0].view.drawing)
