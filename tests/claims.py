"""A stemma with claims made by hand, so that no test depends on the method's numbers."""

from stemmagui.model.claims import Claims, Descriptus, Mixture, RootCandidate, Rooting
from stemmagui.model.stemma import Link, Stemma

STEMMA = Stemma(
    tuple("ABCMUV"),
    {"*1": "", "*2": ""},
    (
        Link("*1", "*2", 71),
        Link("*2", "A"),
        Link("*2", "B"),
        Link("*1", "C"),
        Link("*1", "U", 100),
        Link("U", "M"),
        Link("U", "V"),
    ),
    (Link("B", "C"),),
    rooted=True,
)
CLAIMS = Claims(
    Rooting(
        20,
        (RootCandidate("*2", True, 18), RootCandidate("C", False, 12)),
        {"dates": 4, "depth": 0.5},
    ),
    (Descriptus("U", "M", 87), Descriptus("U", "V", 64), Descriptus("A", "B", 33)),
    (Mixture("B", "C", "correction", 40, (1, 2)), Mixture("A", "V", "shift", 25, (3,))),
)
