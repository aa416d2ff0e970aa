"""The editor's catalogue of witnesses, laid over the file's, and the renaming of sigla.

A project's source always has the sigla in use and the merged catalogue. `Project.cataloguing`
remembers what of them is the editor's, to lay it over a source that is read anew.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from stemmagui.figures.style import nudge_key
from stemmagui.model.catalogue import Cataloguing, Entry, Record
from stemmagui.model.collation import Collation, clean
from stemmagui.model.distances import Distances
from stemmagui.model.errors import Notice, StemmaError
from stemmagui.model.sigla import check_distinct, listed
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.project.redrawing import with_sigla
from stemmagui.project.reloading import reloaded
from stemmagui.project.state import Project
from stemmagui.runtime.job import Job

Table = TypeVar("Table", Collation, Distances)
Value = TypeVar("Value")
Names = Mapping[str, str]
"""Old sigla, and the new one for each."""


def new_project(source: Source) -> Project:
    """Its editions and reconstructions are left out, and the file's own stemma is the reference."""
    name = f"the stemma in {source.name}" if source.reference else ""
    project = Project(source, reference=source.reference, reference_name=name)
    return project.with_excluded(editions(source))


def editions(source: Source) -> frozenset[str]:
    """The texts that no scribe or printer copied, being the work of modern scholars."""
    return frozenset(
        siglum
        for siglum in source.witnesses
        if source.catalogue.get(siglum, Record()).kind in ("edition", "reconstruction")
    )


def editions_left_out(project: Project) -> tuple[Notice, ...]:
    if left_out := editions(project.source) & project.judgements.excluded_witnesses:
        return (Notice(f"Left out, as editions or reconstructions: {listed(left_out)}."),)
    return ()


def known_sigla(project: Project) -> frozenset[str]:
    """All that can have a record: witnesses, their hands and parts, and what the file declares."""
    source = project.source
    return frozenset((*_sigla(source), *project.mended().witnesses, *source.catalogue))


def with_entries(project: Project, entries: Mapping[str, Entry]) -> Project:
    """The editor's word on these witnesses. One that turns out to be an edition is left out."""
    entered = dict(project.cataloguing.entered)
    for siglum, entry in entries.items():
        if entry:
            entered[siglum] = entered.get(siglum, frozenset()).union(entry)
    source = _overlaid(project.source, entries)
    if (source.catalogue, entered) == (project.source.catalogue, project.cataloguing.entered):
        return project
    cataloguing = replace(project.cataloguing, entered=entered)
    return _following_kinds(replace(project, source=source, cataloguing=cataloguing), project)


def renamed(project: Project, names: Names, inferred: Stemma | None = None) -> Project:
    """With new sigla throughout, all at once, so that two may be swapped.

    Lost copies that were moved in the `inferred` stemma keep their places.
    """
    names = {old: clean(new) for old, new in names.items() if clean(new) != old}
    if not names:
        return project
    if not all(names.values()):
        raise StemmaError("A witness needs a siglum.")
    if unknown := set(names).difference(project.source.witnesses):
        raise StemmaError(f"There is no witness {listed(unknown)} to rename.")
    in_file = {now: then for then, now in project.cataloguing.sigla.items()}
    sigla = {in_file.get(w, w): names.get(w, w) for w in (*in_file, *names)}
    judgements = project.judgements
    everyone = _with_hands(project.source, names)
    for decision in judgements.decisions:
        if decision.parts and (new := everyone.get(decision.witnesses[0])):
            everyone |= zip(decision.parts, replace(decision, witnesses=(new,)).parts, strict=True)
    parts = (part for decision in judgements.decisions for part in decision.parts)
    check_distinct(_each({*_sigla(project.source), *parts}, everyone))

    def stemma(old: Stemma | None) -> Stemma | None:
        return old and _stemma(old, everyone)

    top = project.top
    return replace(
        project,
        source=_source(project.source, everyone),
        cataloguing=Cataloguing(
            {then: now for then, now in sigla.items() if then != now},
            _keys(project.cataloguing.entered, everyone),
        ),
        judgements=replace(
            judgements,
            excluded_witnesses=frozenset(_each(judgements.excluded_witnesses, everyone)),
            layers=frozenset(_each(judgements.layers, everyone)),
            decisions=tuple(
                replace(d, witnesses=_each(d.witnesses, everyone)) for d in judgements.decisions
            ),
        ),
        reference=stemma(project.reference),
        draft=stemma(project.draft),
        hypotheses=tuple(
            replace(held, stemma=_stemma(held.stemma, everyone)) for held in project.hypotheses
        ),
        top=top
        and replace(
            top,
            copy=everyone.get(top.copy, top.copy),
            sides=tuple(sorted(tuple(sorted(_each(side, everyone))) for side in top.sides)),
        ),
        style=replace(
            project.style,
            nudges=_nudges(project, everyone, inferred),
            families=tuple(
                replace(family, witnesses=frozenset(_each(family.witnesses, everyone)))
                for family in project.style.families
            ),
        ),
    )


def reread(project: Project, source: Source, job: Job | None = None) -> tuple[Project, list[str]]:
    """`reloaded`, with the editor's sigla and entries laid over the source that was read anew."""
    own, old = project.cataloguing, project.source
    names = {then: now for then, now in own.sigla.items() if then in source.witnesses}
    if taken := set(names.values()).intersection(set(_sigla(source)).difference(names)):
        raise StemmaError(
            f"The file now has a witness of its own called {listed(taken)}. "
            "Give your renamed witness another siglum in the catalogue, and reload."
        )
    entries: dict[str, Entry] = {
        siglum: {name: getattr(old.catalogue[siglum], name) for name in fields}  # type: ignore[misc]
        for siglum, fields in own.entered.items()
    }
    source = _overlaid(_source(source, _with_hands(source, names)), entries)
    fresh, dropped = reloaded(project, source, job)
    # A witness that the file itself now calls by its new siglum is renamed no longer.
    sigla = {then: now for then, now in own.sigla.items() if now not in source.witnesses} | names
    fresh = replace(fresh, cataloguing=replace(own, sigla=sigla))
    if source.reference and fresh.reference == old.reference:
        fresh = replace(
            fresh, reference=source.reference, reference_name=new_project(source).reference_name
        )
    return _following_kinds(fresh, project), dropped


def _following_kinds(now: Project, before: Project) -> Project:
    is_edition, was_edition = editions(now.source), editions(before.source)
    kept_out = now.judgements.excluded_witnesses - (was_edition - is_edition)
    return now.with_excluded(kept_out | (is_edition - was_edition))


def _overlaid(source: Source, entries: Mapping[str, Entry]) -> Source:
    known = source.catalogue
    records = {w: replace(known.get(w, Record()), **entry) for w, entry in entries.items() if entry}
    return replace(source, catalogue={**known, **records})


def _sigla(source: Source) -> tuple[str, ...]:
    return source.witnesses + (source.other_layers.witnesses if source.other_layers else ())


def _with_hands(source: Source, names: Names) -> dict[str, str]:
    """A layer such as “A (a.c.)” is renamed with its manuscript."""
    hands = {}
    for layer in source.other_layers.witnesses if source.other_layers else ():
        manuscript, bracket, hand = layer.rpartition(" (")
        if manuscript in names:
            hands[layer] = names[manuscript] + bracket + hand
    return {**names, **hands}


def _each(sigla: Iterable[str], names: Names) -> tuple[str, ...]:
    return tuple(names.get(siglum, siglum) for siglum in sigla)


def _keys(known: Mapping[str, Value], names: Names) -> dict[str, Value]:
    """What was known under a siglum that another witness now takes is forgotten."""
    taken = {*names, *names.values()}
    kept = {siglum: value for siglum, value in known.items() if siglum not in taken}
    return kept | {new: known[old] for old, new in names.items() if old in known}


def _source(source: Source, names: Names) -> Source:
    def table(old: Table | None) -> Table | None:
        return old and replace(old, witnesses=_each(old.witnesses, names))

    if not names:
        return source
    return replace(
        source,
        collation=table(source.collation),
        distances=table(source.distances),
        other_layers=table(source.other_layers),
        catalogue=_keys(source.catalogue, names),
        reference=source.reference and _stemma(source.reference, names),
    )


def _stemma(stemma: Stemma, names: Names) -> Stemma:
    if taken := {names[w] for w in stemma.witnesses if w in names}.intersection(
        w for w in stemma.witnesses if w not in names
    ):
        raise StemmaError(f"A stemma of this project has another witness called {listed(taken)}.")
    return with_sigla(stemma, {old: [names[old]] for old in stemma.witnesses if old in names})


def _nudges(
    project: Project, names: Names, inferred: Stemma | None
) -> dict[str, tuple[float, float]]:
    keys = dict(names)
    drawn = (project.draft, project.drawn(inferred), *(held.stemma for held in project.hypotheses))
    for old in filter(None, drawn):
        new = _stemma(old, names)
        keys |= {
            nudge_key(old, name): nudge_key(new, name) for name in old.lost if name in new.lost
        }
    return _keys(project.style.nudges, keys)
