from collections import Counter

import pytest
from PySide6.QtGui import QAction, QFontDatabase, QImage, QKeySequence, QRawFont, QShortcut
from PySide6.QtWidgets import QMenu, QToolButton

from stemmagui.figures.palette import PAPER, rgb
from stemmagui.gui.about import AboutDialog
from stemmagui.gui.fonts import READING_FACE, load_fonts, reading_font
from stemmagui.gui.theme import DARK, LIGHT, use_theme
from stemmagui.runtime.files import bundled


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        shares = [channel / 255 for channel in rgb(colour)]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", [LIGHT, DARK], ids=["light", "dark"])
def test_letters_and_icons_stand_out_from_every_ground(scheme):
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    for ground in "window", "paper", "stripe", "control", "hover", "tint", "notice":
        for letters in scheme.ink, scheme.muted, scheme.accent:
            assert contrast(letters, getattr(scheme, ground)) >= 4.5, (letters, ground)
    assert contrast(PAPER, scheme.fill) >= 4.5
    grey = bundled("resources/icons/save.svg").read_text().split('stroke="')[1][:7]
    assert contrast(grey, scheme.window) >= 3


def test_readings_have_polytonic_greek_and_editors_signs(qapp):
    load_fonts()
    assert READING_FACE in QFontDatabase.families()
    face = QRawFont.fromFont(reading_font())
    assert face.familyName() == READING_FACE
    assert [c for c in "Ἐἀῇἦὁᾧῥϲϛęſǣþꝑꝓѣ†\u0323" if not face.supportsCharacter(ord(c))] == []


def test_the_font_and_the_icons_are_credited(window):
    about = AboutDialog(window)
    texts = ""
    for row in range(about.names.count()):
        about.names.setCurrentRow(row)
        texts += about.licence.toPlainText()
    assert "SIL Open Font License" in texts and "Lucide" in texts


def test_every_icon_can_be_drawn_and_has_words(window):
    assert all(not QImage(str(p)).isNull() for p in bundled("resources/icons").glob("*.svg"))
    pictured = [b for b in window.findChildren(QToolButton) if b.text() and not b.icon().isNull()]
    assert len(pictured) > 10
    assert all(b.toolTip() and not b.icon().pixmap(16).isNull() for b in pictured)


def test_no_key_of_the_menus_has_two_meanings(window):
    in_menus = {a for menu in window.findChildren(QMenu) for a in menu.actions()}
    holders = [action.shortcuts() for action in in_menus | set(window.findChildren(QAction))]
    holders += [shortcut.keys() for shortcut in window.findChildren(QShortcut)]
    uses = Counter(key.toString() for keys in holders for key in keys)
    keys = [key.toString() for action in in_menus for key in action.shortcuts()]
    assert len(keys) > 20
    assert [key for key in keys if uses[key] > 1] == []


def test_no_menu_underlines_a_letter_twice(window):
    for menu in window.menuBar(), *window.findChildren(QMenu):
        letters = Counter(QKeySequence.mnemonic(a.text()).toString() for a in menu.actions())
        twice = [letter for letter, uses in letters.items() if letter and uses > 1]
        assert not twice, [action.text() for action in menu.actions()]


def test_redo_takes_all_its_shortcuts(window):
    usual = *QKeySequence.keyBindings(QKeySequence.StandardKey.Redo), "Ctrl+Y", "Ctrl+Shift+Z"
    assert all(QKeySequence(key) in window.menus.commands["Redo"].shortcuts() for key in usual)


def test_every_page_and_tab_fits_a_small_screen(window, settle):
    use_theme("light")
    window.opener.open_example()
    settle()
    for stack in window.pages, window.tabs, window.workbench:
        for number in range(stack.count()):
            stack.setCurrentIndex(number)
            settle()
            assert window.minimumSizeHint().width() <= 1358
            assert window.minimumSizeHint().height() <= 732
