"""The method paragraph of a project: the material, the run, and what the editor then did."""

from collections.abc import Iterator

from stemmagui.analysis.result import Result
from stemmagui.api.standings import standing_of
from stemmagui.model.sigla import listed
from stemmagui.model.wording import quoted
from stemmagui.project.file_judgements import file_judgements
from stemmagui.project.ledger import ledger
from stemmagui.project.state import Project
from stemmagui.report.paragraph import material_sentences, method_sentences


def method_paragraph(project: Project, result: Result | None) -> str:
    """`result` is None only for a stemma drawn by hand where none could be inferred."""
    entries = ledger(project)
    excluded = [entry.witnesses[0] for entry in entries if entry.kind == "witness"]
    choices = [entry.text for entry in entries if entry.kind in ("layer", "decision")]
    if excluded:
        verb = "is" if len(excluded) == 1 else "are"
        choices.insert(0, f"{listed(excluded, len(excluded))} {verb} left out")
    sentences = material_sentences(project.source, choices)
    if followed := [entry.text for entry in entries if entry.kind in ("file", "edition")]:
        sentences.append(f"In this analysis {'; '.join(followed)}.")
    ignored = project.judgements.switched_off.intersection(file_judgements(project.source))
    if ignored:
        kinds = ", ".join(map(quoted, sorted(ignored)))
        sentences.append(f"Of the file’s own judgements, these were not followed: {kinds}.")
    if result:
        sentences += method_sentences(result, project.source.collation is not None)
    if verdicts := [entry.text for entry in entries if entry.kind == "verdict"]:
        sentences.append(f"In the editor’s view, {'; '.join(verdicts)}.")
    return " ".join([*sentences, *_drawing(project, result)])


def _drawing(project: Project, result: Result | None) -> Iterator[str]:
    if project.draft:
        yield "The stemma shown is the editor’s own drawing" + (
            ", not the inferred one." if result else "."
        )
        if any(link.support is not None for link in project.draft.descent):
            yield "Its support values are carried over from the stemma that it was drawn from."
    if least := project.style.least_support:
        yield f"Branches with less than {least:g}% support are collapsed."
    if standing := standing_of(project, result):
        yield standing.root_sentence
