"""Takes the pictures of the README and the tutorial, by following the tutorial on the example."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage

from benchmarks.driving import fresh_window, timed
from stemmagui.gui.theme import use_theme
from stemmagui.gui.workspace import Selection
from stemmagui.project import redrawing
from stemmagui.runtime.files import bundled


def save(widget, name, area=None):
    timed(lambda: None)
    picture = widget.grab(area or widget.rect()).toImage()
    picture = picture.convertToFormat(QImage.Format.Format_RGB888)
    picture.save(str(bundled("docs/images") / f"{name}.png"), quality=0)


def save_work(window, name):
    """Without the bars and the settings, so that the rest is legible in the manual."""
    timed(lambda: None)
    corner = window.pages.mapTo(window, QPoint())
    save(window, name, QRect(corner, window.centralWidget().geometry().bottomRight()))


def follow_tutorial(window):
    space, tabs = window.workspace, window.workbench
    evidence = tabs.evidence

    def select_branch(witnesses):
        group = frozenset(witnesses)
        copy = next((name for name, held in space.stemma.groups.items() if held == group), None)
        timed(lambda: space.select(Selection(group, copy)))

    timed(window.opener.open_example)
    timed(window.guide.dismiss.click)
    timed(lambda: space.select(Selection(places=range(220, 221))))
    save(window, "window")

    window.tabs.setCurrentWidget(window.table)
    select_branch("GM")
    timed(lambda: evidence.findings.setCurrentIndex(evidence.model.index(2)))
    save_work(window, "evidence")

    timed(lambda: space.select(Selection()))
    timed(window.score.settle.click)
    save_work(window, "root")
    timed(lambda: space.select(Selection(space.stemma.groups["F"], "F")))
    timed(window.stemma.commands["This Is the Archetype"].trigger)

    timed(lambda: tabs.setCurrentWidget(tabs.hypotheses))
    timed(lambda: space.edit("Keep", space.project.with_hypothesis("Rooted", space.stemma)))
    timed(lambda: window.stemma.editor.redraw("Move", lambda s: redrawing.moved(s, "M", "C")))
    timed(lambda: space.select(Selection()))
    tabs.hypotheses.stemmata.setCurrentItem(tabs.hypotheses.stemmata.topLevelItem(0))
    save_work(window, "editing")
    timed(space.undo)

    timed(lambda: tabs.setCurrentIndex(0))
    timed(lambda: window.pages.turn_to(window.edition))
    timed(lambda: space.select(Selection(places=range(31, 32))))
    save_work(window, "edition")

    timed(lambda: window.pages.turn_to(window.network))
    timed(lambda: space.select(Selection(frozenset("GM"))))
    timed(lambda: use_theme("dark"))
    save_work(window, "network")


def main():
    bundled("docs/images").mkdir(exist_ok=True)
    with fresh_window() as (window, _):
        use_theme("light")
        follow_tutorial(window)


if __name__ == "__main__":
    main()
