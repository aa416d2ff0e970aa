"""The Computer-Assisted Stemmatology Challenge's `.graph`: a count, the labels and a matrix."""

import numpy as np

from stemmagui.formats.stemmata.draft import Draft, number
from stemmagui.model.stemma import Link


def read(text: str, draft: Draft) -> None:
    count, *fields = text.split() or [""]
    if not count.isdecimal() or len(count) > 9:
        raise draft.fault("The file should begin with the number of copies.", "line 1")
    draft.check_size(copies=(size := int(count)))
    labels, entries = fields[:size], fields[size:]
    if len(entries) != size * size:
        raise draft.fault(
            f"{size} labels need a matrix of {size * size:,} entries, "
            f"but {len(entries):,} follow them."
        )
    values = [number(entry) for entry in entries]
    if None in values:
        row, column = divmod(at := values.index(None), size)
        where = f"row {row + 1}, column {column + 1} of the matrix"
        raise draft.fault(f"“{entries[at][:30]}” is not a number.", where)
    linked = np.array(values, float).reshape(size, size) > 0
    np.fill_diagonal(linked, False)
    draft.rooted = draft.directed = not (linked & linked.T).any()
    # Keys name copies in messages, where a lost copy is known by its number.
    keys = labels if len(set(labels)) == size else list(map(str, range(1, size + 1)))
    for key, label in zip(keys, labels, strict=True):
        draft.add_copy(key, "" if label.isdecimal() else label, extant=True)
    for row, column in np.argwhere(linked if draft.directed else np.triu(linked | linked.T)):
        draft.add_link(Link(keys[row], keys[column]))
