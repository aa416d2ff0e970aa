from stemmagui.gui.about import AboutDialog


def test_every_library_shows_its_licence(qtbot):
    qtbot.addWidget(dialog := AboutDialog(None))
    shown = {}
    for row in range(dialog.names.count()):
        dialog.names.setCurrentRow(row)
        shown[dialog.names.item(row).text().split()[0].lower()] = dialog.licence.toPlainText()
    assert next(iter(shown)) == "stemmagui"
    assert "MIT" in shown["stemmagui"]
    assert "Redistribution and use" in shown["numpy"]
    assert "Redistribution and use" in shown["llvmlite"]  # needed only through numba
    assert "Lesser General Public" in shown["shiboken6"]
    assert "pytest" not in shown
