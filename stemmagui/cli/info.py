"""`stemmagui info`"""

from argparse import ArgumentParser, Namespace

from stemmagui.api.opening import is_stemma
from stemmagui.cli.options import add_input, opened
from stemmagui.cli.output import Output
from stemmagui.formats.stemmata import read_stemma
from stemmagui.model.catalogue import Record
from stemmagui.model.collation import LACUNA, OMISSION
from stemmagui.model.dates import date_and_kind, written_date
from stemmagui.project.file_judgements import file_judgements
from stemmagui.runtime.job import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)


def run(args: Namespace, job: Job) -> Output:
    if is_stemma(args.input):
        stemma, notices = read_stemma(args.input[0])
        counts = {"lost_copies": len(stemma.lost), "contamination": len(stemma.contamination)}
        text = (
            f"A stemma of {len(stemma.witnesses)} witnesses and {len(stemma.lost)} lost copies, "
            f"with {len(stemma.contamination)} links of contamination\n"
            + ", ".join(stemma.witnesses)
        )
        return Output(text, {"witnesses": stemma.witnesses, "places": 0, **counts}, notices)

    project = opened(args, job)[0]
    source, judgements = project.excerpt(), file_judgements(project.source)
    records = dict.fromkeys(project.mended().witnesses, Record()) | dict(source.catalogue)
    data = {
        "witnesses": source.witnesses,
        "places": 0,
        "format": source.format,
        "catalogue": {siglum: _facts(record) for siglum, record in records.items()},
        "edition": source.edition and source.edition.witnesses[0],
        "judgements": list(judgements),
    }
    title = f"{source.name} ({source.format}): {len(source.witnesses):,} witnesses"
    if not (collation := source.collation):
        text = f"{title}, as distances alone\n" + ", ".join(source.witnesses)
        return Output(text, data, source.notices)
    lacunae, omissions = ((collation.cells == gap).sum(axis=1) for gap in (LACUNA, OMISSION))
    width = max(map(len, ("Witness", *collation.witnesses)))
    lines = [
        f"{title}, {collation.places:,} places",
        f"{'Witness':<{width}}  Extant  In lacunae  Omitted",
        *(
            f"{siglum:<{width}}  {share:6.0%}  {lost:10,}  {omitted:7,}"
            + f"  {date_and_kind(records[siglum])}".rstrip()
            for siglum, share, lost, omitted in zip(
                collation.witnesses, collation.coverage, lacunae, omissions, strict=True
            )
        ),
    ]
    if source.edition:
        lines.append(f"The editor’s text, which is no witness: {source.edition.witnesses[0]}")
    followed = judgements.keys() - project.judgements.switched_off
    lines += [f"Unless --ignore {kind}: {judgements[kind]}." for kind in sorted(followed)]
    data |= {
        "places": collation.places,
        "lacunae": int(lacunae.sum()),
        "omissions": int(omissions.sum()),
        "coverage": collation.coverage_of,
    }
    return Output("\n".join(lines), data, source.notices)


def _facts(record: Record) -> dict[str, object]:
    earliest, latest = record.date.bounds if record.date else (None, None)
    return {
        "earliest": earliest,
        "latest": latest,
        "kind": record.kind,
        "date": record.date and written_date(record.date),
        "shelfmark": record.shelfmark,
        "note": record.note,
    }
