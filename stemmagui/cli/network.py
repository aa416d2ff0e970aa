"""`stemmagui network`"""

from argparse import ArgumentParser, Namespace
from dataclasses import fields, replace
from functools import cache
from typing import Any

from stemmagui.analysis.network import network_of
from stemmagui.api.exporting import picture_notices
from stemmagui.api.networks import NETWORK_EXPORTS, NetworkSketch, network_bytes
from stemmagui.cli.options import add_input, add_output, add_recipe, opened
from stemmagui.cli.output import Output, check_outputs
from stemmagui.cli.running import result_of, warn_if_long
from stemmagui.figures.figure import Figure
from stemmagui.figures.network.drawing import summary
from stemmagui.model.sigla import listed
from stemmagui.runtime.files import blaming
from stemmagui.runtime.job import Job
from stemmagui.splits.network import Network

_LISTED = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser, NETWORK_EXPORTS, required=False)
    add = parser.add_argument_group("network").add_argument
    add(
        "--least-places",
        type=int,
        metavar="N",
        help="leave out the witnesses extant at fewer places (default: suited to the text)",
    )
    add(
        "--hide",
        dest="hidden",
        type=int,
        metavar="PERCENT",
        help="do not draw this share of the splits, from the weakest up",
    )
    add(
        "--no-own-branches",
        dest="own_branches",
        action="store_false",
        default=None,
        help="do not draw the branches of single witnesses",
    )
    add("--groups", action="store_true", default=None, help="lay the stemma's groups over it")
    add_recipe(parser, distance="mismatch")


def run(args: Namespace, job: Job) -> Output:
    check_outputs(args.output, NETWORK_EXPORTS)
    project, stored = opened(args, job)
    settings = replace(project.network, **_given(args, project.network))
    style = replace(project.network_style, **_given(args, project.network_style))
    source = project.judged()
    warn_if_long(source, settings.applied_to(project.recipe))
    with blaming(source.name):
        network = network_of(source, project.recipe, settings, job)

    @cache
    def figure() -> Figure:
        inferred = result_of(project, stored, job).stemma if style.groups else None
        stemma = project.drawn(inferred) if style.groups else None
        sketch = NetworkSketch(network, style, project.style, source.catalogue, stemma)
        return sketch.drawing(job).figure

    notices = [notice for path in args.output for notice in picture_notices(path.suffix, figure)]
    return Output(
        _text(network),
        {
            "splits": [{"witnesses": s.witnesses, "weight": s.weight} for s in network.splits],
            "fit": network.fit,
            "delta": network.delta,
            "mean_delta": network.mean_delta,
            "witnesses": network.witnesses,
            "left_out": network.left_out,
        },
        (*project.source.notices, *network.notices, *dict.fromkeys(notices)),
        {path: network_bytes(network, path.suffix, figure) for path in args.output},
    )


def _given(args: Namespace, settings: Any) -> dict[str, Any]:
    options = {field.name: getattr(args, field.name) for field in fields(settings)}
    return {name: value for name, value in options.items() if value is not None}


def _text(network: Network) -> str:
    groups = [split for split in network.splits if len(split.witnesses) > 1][:_LISTED]
    mixed = sorted(network.delta.items(), key=lambda item: -item[1])[:_LISTED]
    return "\n".join(
        [
            " ".join(summary(network)),
            *["\nThe heaviest splits:"] * bool(groups),
            *(f"  {split.weight:.4f}  {listed(split.witnesses)}" for split in groups),
            *["\nThe highest delta scores:"] * bool(mixed),
            *(f"  {score:.3f}  {siglum}" for siglum, score in mixed),
        ]
    )
