"""The report: one HTML file from which a referee can check the stemma."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

import numpy as np

from stemmagui.analysis.preparing import prepare
from stemmagui.analysis.result import Result
from stemmagui.api.exporting import project_figure
from stemmagui.api.readings import apparatus_of
from stemmagui.api.recensions import recension_of
from stemmagui.api.standings import standing_of
from stemmagui.comparison.differences import compare, differences
from stemmagui.comparison.similarity import score
from stemmagui.figures.figure import Figure, printable
from stemmagui.figures.heatmap import Heatmap, heatmap_figure
from stemmagui.figures.svg import svg_element
from stemmagui.model.collation import LACUNA, OMISSION
from stemmagui.model.dates import written_date
from stemmagui.model.errors import NoAnswerError, Notice
from stemmagui.model.sigla import listed, natural_key
from stemmagui.model.standing import Standing
from stemmagui.model.stemma import Stemma
from stemmagui.preparation.normalisation import Habit
from stemmagui.project.state import Project
from stemmagui.readings.apparatus import Apparatus, locus_of
from stemmagui.readings.claimed import findings_at, partings
from stemmagui.readings.coincidences import coincidences
from stemmagui.readings.evidence import Finding, evidence
from stemmagui.recension.proof import Proof, branches
from stemmagui.recension.texts import Recension
from stemmagui.report.paragraph import citations
from stemmagui.report.preface import method_paragraph
from stemmagui.runtime.job import Job

_ENTRIES = 12
"""How many readings are printed for a branch, and how many against it."""
_ERRORS = 5
"""How many of each kind are printed for a copy."""

_STYLE = """
body { font: 11pt/1.45 Georgia, "Times New Roman", serif; color: #111; background: #fff;
  max-width: 50em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h4 { margin: 1.2em 0 0; break-after: avoid }
h1, h2, h3 { font-weight: normal; break-after: avoid }
h2 { margin-top: 1.8em; border-bottom: 1px solid #bbb }
h3 { font-size: 1.05em; font-weight: bold; margin: 1.4em 0 0 }
figure { margin: 1em 0; text-align: center; break-inside: avoid }
svg { max-width: 100%; height: auto }
figcaption, .note { color: #555; font-size: .92em }
.warning { border-left: 3px solid #d55e00; padding-left: .7em; font-weight: bold }
p, ul { margin: .4em 0 }
table { border-collapse: collapse }
th, td { padding: .1em .9em; text-align: right; border-bottom: 1px solid #e2e2e2 }
th:first-child, td:first-child, th:last-child, td:last-child { text-align: left }
"""


def report_bytes(project: Project, result: Result | None, job: Job | None = None) -> bytes:
    """It needs no other file and runs no script. Without a `result` it takes the draft."""
    job = job or Job()
    stemma = project.drawn(result.stemma if result else None)
    standing = standing_of(project, result)
    if stemma is None or standing is None:
        raise NoAnswerError("There is no stemma to report on.")
    judged = project.judged().collation
    habits = prepare(judged, project.recipe, job).habits if judged else ()
    apparatus = apparatus_of(project, job) if judged else None
    related = apparatus and set(stemma.witnesses).intersection(apparatus.spelt.witnesses)
    recension = recension_of(project, result, job) if related else None
    title = f"Stemma of {project.source.name}"
    notices = result.notices if result and not project.draft else ()
    job.step("Drawing the figures")
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        _tag("title", title),
        f"<style>{_STYLE}</style>\n</head>\n<body>",
        _tag("h1", title),
        _figure(project_figure(project, stemma, standing), _caption(stemma, apparatus, job)),
        *(_tag("p", str(notice), "warning") for notice in notices if notice.kind == "warning"),
        *_method(project, result, habits, notices),
        *_claims(standing, recension),
        *_witnesses(project, stemma, apparatus),
        *(_branches(recension, job) if recension else ()),
        *(_proof(project, recension, job) if recension else ()),
        *_rivals(project, stemma, result, apparatus, job),
        "</body>\n</html>\n",
    ]
    return "\n".join(parts).encode()


def _caption(stemma: Stemma, apparatus: Apparatus | None, job: Job) -> str:
    text = f"Witnesses: {len(stemma.witnesses)}. Lost copies: {len(stemma.lost)}."
    if apparatus:
        text += f" Coincidences needed: {coincidences(stemma, apparatus.compared, job).sum():,}."
    return text


def _method(
    project: Project, result: Result | None, habits: Sequence[Habit], notices: Sequence[Notice]
) -> Iterator[str]:
    yield _tag("h2", "Method")
    yield _tag("p", method_paragraph(project, result))
    if habits:
        pairs = "; ".join(" = ".join(habit.example) for habit in habits)
        yield _tag(
            "p",
            f"The evidence below ignores habits of spelling, of which these are examples: {pairs}.",
            "note",
        )
    if result and (cited := citations(result)):
        yield _tag("h3", "References") + _list(cited)
    if notes := [*project.source.notices, *(n for n in notices if n.kind != "warning")]:
        yield _tag("h3", "Notices") + _list(map(str, notes))


def _claims(standing: Standing, recension: Recension | None) -> Iterator[str]:
    def cited(side: str, places: Sequence[int], copy: str) -> str:
        if not recension:
            return ""
        found = findings_at(recension.apparatus, places, standing.stemma.groups[copy])
        return _findings(side, found, recension, _ERRORS, "first")

    if standing.rooting:
        root = standing.root_sentence, *standing.ground_sentences(), *standing.rival_sentences(6)
        yield _tag("h2", "The root") + _tag("p", " ".join(root))
    if standing.descripti:
        yield _tag("h2", "Descripti")
    for claim in filter(standing.line_of, standing.descripti):
        yield _tag("h4", standing.descriptus_sentence(claim))
        yield cited("Readings for it", claim.shared, claim.copy)
        if recension:
            mended = partings(recension.apparatus, claim.mended, claim.copy, claim.exemplar)
            shown = [place for place in mended if recension.apparatus.readings(place)[1:]]
            yield cited("Readings against it", shown, claim.copy)
            if slight := len(mended) - len(shown):
                yield _tag("p", f"Against it in spelling alone: {slight}.")
    if doubtful := [claim for claim in standing.descripti if not standing.line_of(claim)]:
        yield _tag("h4", "Doubtful") + _list(map(standing.descriptus_sentence, doubtful))
    if standing.mixtures:
        yield _tag("h2", "Contamination")
    for mixture in standing.mixtures:
        yield _tag("h4", standing.mixture_sentence(mixture))
        yield cited("Readings taken", mixture.places, mixture.copy)


def _witnesses(project: Project, stemma: Stemma, apparatus: Apparatus | None) -> Iterator[str]:
    source, rows = project.mended(), []
    for row, siglum in sorted(enumerate(source.witnesses), key=lambda pair: natural_key(pair[1])):
        counts = []
        if collation := source.collation:
            cells = collation.cells[row]
            kinds = cells >= 0, cells == OMISSION, cells == LACUNA
            counts = [f"{collation.coverage[row]:.0%}", *(f"{np.sum(k):,}" for k in kinds)]
        rows.append([siglum, *counts, _remark(project, stemma, siglum)])
    counted = ["Extant", "Readings", "Omissions", "Places lost"] if source.collation else []
    yield _tag("h2", "Witnesses")
    yield _table(["Siglum", *counted, "Remarks"], rows)
    if apparatus:
        heatmap = Heatmap.of_words(apparatus.spelt).ordered("stemma", stemma)
        yield _figure(
            heatmap_figure(heatmap, project.passage), "What each witness reads and lacks."
        )


def _remark(project: Project, stemma: Stemma, siglum: str) -> str:
    remarks = []
    if (record := project.mended().catalogue.get(siglum)) and record.date:
        remarks.append(written_date(record.date))
    if siglum in project.judgements.excluded_witnesses:
        remarks.append("left out")
    elif siglum not in stemma.witnesses:
        remarks.append("not in the stemma")
    elif any(link.copy == siglum for link in stemma.contamination):
        remarks.append("contaminated")
    return "; ".join(remarks)


def _branches(recension: Recension, job: Job) -> Iterator[str]:
    stemma, apparatus = recension.stemma, recension.apparatus
    yield _tag("h2", "Evidence for each branch")
    yield _tag(
        "p",
        "A reading supports a group when all its extant members, two at least, share it and no "
        "other witness does. A place conflicts when two readings each join members with others. "
        "The lemma is the reading reconstructed for the archetype. Readings that the rules of "
        "spelling make the same are cited in their commonest form. The strongest come first, and "
        "the reading in question is in bold.",
        "note",
    )
    held = frozenset(apparatus.compared.witnesses)
    branches: dict[frozenset[str], str] = {}
    for name in stemma.top_down:
        if name in stemma.link_above and 2 <= len(group := stemma.groups[name] & held) < len(held):
            branches.setdefault(group, name)
    if not branches:
        yield _tag("p", "The stemma has no group of two or more witnesses below its top.")
    for done, (group, name) in enumerate(branches.items()):
        job.step("Weighing the evidence", done / len(branches))
        found, support = evidence(apparatus.compared, group), stemma.link_above[name].support
        label = f"{stemma.lost[name]}: " if stemma.lost.get(name) else ""
        yield _tag("h3", label + listed(group, len(group)))
        if support is not None:
            yield _tag("p", f"Support: {support:.0f}%.", "note")
        yield _findings("Supporting readings", found.supporting, recension)
        yield _findings("Conflicting readings", found.conflicting, recension)


def _proof(project: Project, recension: Recension, job: Job) -> Iterator[str]:
    yield _tag("h2", "The errors of each copy")
    doubt = " The root is uncertain, and with it the direction of the highest changes."
    yield _tag(
        "p",
        "No witness outside a copy’s branch has its errors. They are conjunctive if two or more "
        "witnesses inherit them, and separative if a word is lost or replaced, which a scribe "
        "could hardly mend." + doubt * recension.model.averaged,
        "note",
    )
    proof, names = Proof(recension, job), branches(recension)
    for done, name in enumerate(names):
        job.step("Tracing the errors", done / len(names))
        found = proof.of(name)
        yield _tag("h4", recension.stemma.label(name) or "The archetype")
        if found.elimination:
            eliminated = " It is eliminated from the apparatus." * (name in project.eliminated)
            yield _tag("p", found.elimination.describe(name) + eliminated)
        for heading, findings in found.lists.items():
            yield _findings(heading, findings, recension, _ERRORS)


def _findings(
    side: str,
    findings: Sequence[Finding],
    recension: Recension,
    most: int = _ENTRIES,
    which: str = "strongest",
) -> str:
    cut = f", of which the {which} {most}" if len(findings) > most else ""
    heading = _tag("p", f"{side}: {len(findings) or 'none'}{cut}.")
    entries = "".join(f"\n<li>{_entry(finding, recension)}</li>" for finding in findings[:most])
    return f"{heading}<ul>{entries}\n</ul>" if entries else heading


def _entry(finding: Finding, recension: Recension) -> str:
    apparatus = recension.apparatus
    readings = (
        _tag("b" if finding.witness in reading.witnesses else "span", text)
        for reading, text in recension.cited(finding.places).items()
    )
    return f"{_tag('span', locus_of(apparatus.spelt, finding.places))} {' : '.join(readings)}"


def _rivals(
    project: Project, stemma: Stemma, result: Result | None, apparatus: Apparatus | None, job: Job
) -> Iterator[str]:
    rivals = [(held.name, held.stemma) for held in project.hypotheses]
    if project.reference:
        rivals.insert(0, (project.reference_title, project.reference))
    if result and project.draft:
        rivals.insert(0, ("As inferred", result.stemma))
    if rivals:
        yield _tag("h2", "Other stemmata")
    for name, rival in rivals:
        yield _tag("h3", name)
        inferred = Standing.of(rival, result.claims) if result and rival is result.stemma else None
        yield _figure(project_figure(project, rival, inferred), _caption(rival, apparatus, job))
        try:
            found = score(stemma, rival, job)
        except NoAnswerError as error:
            yield _tag("p", str(error))
            continue
        yield _tag(
            "p",
            f"Average sign similarity to the main stemma: {found.similarity:.1f}% on "
            f"{len(found.witnesses)} witnesses, where a star would score {found.star:.1f}%.",
        )
        comparison = compare(stemma, rival, job)
        for heading, own in ("the main stemma", comparison.first), ("this one", comparison.second):
            if lines := [text for text, _ in differences(own)]:
                yield _tag("p", f"Only in {heading}:") + _list(lines)


def _tag(name: str, text: str, role: str = "") -> str:
    opening = f'{name} class="{role}"' if role else name
    return f"<{opening}>{escape(printable(text), quote=False)}</{name}>"


def _list(items: Iterable[str]) -> str:
    lines = "".join(f"\n{_tag('li', item)}" for item in items)
    return f"<ul>{lines}\n</ul>" if lines else ""


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [[_tag("th", cell) for cell in header], *([_tag("td", c) for c in row] for row in rows)]
    return "<table>" + "".join(f"\n<tr>{''.join(line)}</tr>" for line in lines) + "\n</table>"


def _figure(figure: Figure, caption: str) -> str:
    return f"<figure>\n{svg_element(figure)}\n{_tag('figcaption', caption)}\n</figure>"
