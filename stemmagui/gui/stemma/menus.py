"""The commands that zoom, orient and edit a stemma."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence

from stemmagui.gui.actions import MenuCommand, MenuItem
from stemmagui.gui.stemma.editor import StemmaEditor
from stemmagui.gui.workspace import Workspace
from stemmagui.project import redrawing

ON_THE_WHOLE = (
    *("Figure…", "Find a Siglum", "Fit", "Reset Positions", "Unset the Archetype"),
    *("Letter All Lost Copies", "Drop the Lost Intermediaries", "Place a Witness…"),
)
"""The commands that a click on the background offers, and a click on a copy does not."""

_ZOOM_STEP = 1.4


def zooming(zoom_by: Callable[[float], None]) -> list[MenuItem]:
    keys = QKeySequence.StandardKey
    return [
        MenuCommand(
            "Zoom &In",
            "Zoom in; drag the background to pan.",
            lambda: zoom_by(_ZOOM_STEP),
            keys.ZoomIn,
        ),
        MenuCommand(
            "&Zoom Out",
            "Zoom out; the mouse wheel does the same.",
            lambda: zoom_by(1 / _ZOOM_STEP),
            keys.ZoomOut,
        ),
        MenuCommand("Fi&t", "Show the whole stemma.", lambda: zoom_by(0), "Ctrl+0"),
    ]


def orienting(editor: StemmaEditor, workspace: Workspace) -> list[MenuItem]:
    def below_top() -> bool:
        return editor.copy in editor.stemma.link_above

    return [
        MenuCommand(
            "&Hang from Here",
            "Put the selected copy at the top, without holding it to be the archetype.",
            lambda: editor.hang(archetype=False),
            possible=lambda: editor.copy and (editor.stemma.rooted or below_top()),
        ),
        MenuCommand(
            "This Is the &Archetype",
            "Put the selected copy at the top, as the source of all the others.",
            lambda: editor.hang(archetype=True),
            possible=lambda: editor.copy and (not workspace.project.archetype or below_top()),
        ),
        MenuCommand(
            "The Archetype Is on This &Branch",
            "Put a lost archetype on the line above the selected copy.",
            lambda: editor.hang(archetype=True, on_branch=True),
            possible=below_top,
        ),
        MenuCommand(
            "&Unset the Archetype",
            "Take back your choice of the top.",
            editor.forget_top,
            possible=lambda: (
                workspace.project.top or (workspace.project.draft and editor.stemma.rooted)
            ),
        ),
    ]


def starting(editor: StemmaEditor, workspace: Workspace) -> list[MenuItem]:
    return [
        MenuCommand(
            "&Edit This Stemma",
            "Redraw the inferred stemma by hand, and see what each change costs.",
            lambda: editor.start_from(workspace.detached(editor.stemma)),
            possible=lambda: workspace.stemma and not workspace.project.draft,
        ),
        MenuCommand(
            "Start from the &Reference",
            "Redraw a copy of the reference stemma.",
            lambda: editor.start_from(workspace.project.reference),
            possible=lambda: workspace.project.reference,
        ),
        MenuCommand(
            "Start from a &File…",
            "Open a stemma in Newick, NEXUS, DOT or GraphML to redraw it.",
            editor.ask_for_file,
            possible=lambda: editor.witnesses,
        ),
        MenuCommand(
            "Start from Nothin&g",
            "Begin with every witness straight below the archetype.",
            lambda: editor.start_from(None),
            possible=lambda: editor.witnesses,
        ),
    ]


def editing(editor: StemmaEditor) -> list[MenuItem]:
    def is_witness() -> bool:
        return editor.copy in editor.stemma.witnesses

    def has_exemplar() -> bool:
        return editor.copy in editor.stemma.link_above

    return [
        MenuCommand(
            "&Not a Copy of This",
            "Make the selected copy and its exemplar siblings, under a lost exemplar.",
            lambda: editor.change("Make siblings", redrawing.made_sibling),
            possible=lambda: redrawing.supposed_exemplar(editor.stemma, editor.copy),
        ),
        MenuCommand(
            "Choose Its E&xemplar…",
            "Move the selected copy, with its descendants, under another.",
            editor.choose_exemplar,
            possible=lambda: editor.copy and len(editor.stemma.copies) > 1,
        ),
        MenuCommand(
            "&Make It an Ancestor",
            "Let the selected witness take the place of its exemplar.",
            lambda: editor.change("Make an ancestor", redrawing.made_ancestor),
            possible=lambda: is_witness() and has_exemplar(),
        ),
        MenuCommand(
            "&Collapse the Branch",
            "Let the copies of the selected one descend straight from its exemplar.",
            lambda: editor.change("Collapse a branch", redrawing.without_branch),
            possible=lambda: (
                has_exemplar() and (editor.stemma.children[editor.copy] or not is_witness())
            ),
        ),
        MenuCommand(
            "Add a H&yparchetype Above",
            "Add a lost copy from which the selected ones descend; Ctrl-click selects several.",
            lambda: editor.redraw(
                "Add a hyparchetype", lambda s: redrawing.with_hyparchetype(s, editor.copies)
            ),
            possible=lambda: editor.copies,
        ),
        MenuCommand(
            "Name the &Lost Copy…",
            "Give the selected lost copy a name, such as α.",
            editor.rename,
            possible=lambda: editor.copy in editor.stemma.lost,
        ),
        MenuCommand(
            "Letter All L&ost Copies",
            "Give every nameless lost copy a Greek letter, from the top down.",
            lambda: editor.redraw("Letter the lost copies", redrawing.all_named),
            possible=lambda: "" in editor.stemma.lost.values(),
        ),
        MenuCommand(
            "Drop the Lost &Intermediaries",
            "Take out every nameless lost copy that has a single copy, as printed stemmata do.",
            lambda: editor.redraw(
                "Drop the intermediaries", lambda s: s.without_branches(redrawing.intermediaries(s))
            ),
            possible=lambda: redrawing.intermediaries(editor.stemma),
        ),
        None,
        MenuCommand(
            "A&dd Contamination…",
            "Give the selected copy a second exemplar.",
            editor.add_contamination,
            possible=lambda: editor.copy and len(editor.stemma.copies) > 1,
        ),
        MenuCommand(
            "Remo&ve Its Contamination",
            "Remove every dashed link of the selected copy; right-click a link to remove just it.",
            lambda: editor.remove_contamination(editor.contamination),
            possible=lambda: editor.contamination,
        ),
        None,
        MenuCommand(
            "&Place a Witness…",
            "Add a witness of the collation that the stemma lacks, below the selected copy.",
            editor.add_witness,
            possible=lambda: editor.stemma.copies and editor.unplaced,
        ),
        MenuCommand(
            "&Take the Witness Out",
            "Leave the selected witness out of this stemma; it stays in the collation.",
            lambda: editor.change("Take a witness out", redrawing.without_witness),
            possible=is_witness,
        ),
    ]
