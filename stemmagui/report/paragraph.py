"""The account of a run that an editor can put in a preface, made from the result itself."""

from collections.abc import Iterator, Sequence

from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.registry import DISTANCES, METHODS, TREATMENTS
from stemmagui.analysis.result import Result
from stemmagui.model.source import Source
from stemmagui.preparation.normalisation import RULES

_BLANKS = {
    "omission": "Blank cells were read as omissions.",
    "lacuna": "Blank cells were read as lacunae.",
    "by-length": "Runs of {} or more blank cells were read as lacunae, shorter ones as omissions.",
}
_LAYERS = {"first": "in the first hand", "corrected": "after correction"}


def material_sentences(source: Source, choices: Sequence[str]) -> list[str]:
    """What was read and how, and the editor's `choices`, each of them a clause."""
    held = f"{len(source.witnesses)} witnesses"
    if source.collation:
        held = f"{held} at {source.collation.places:,} places"
    else:
        held = f"the distances between {held}"
    known = [source.format, source.checksum and f"SHA-256 {source.checksum}"]
    details = f" ({'; '.join(filter(None, known))})" if any(known) else ""
    sentences = [f"The input, “{source.name}”{details}, holds {held}."]
    if source.chosen.blanks:
        sentences.append(_BLANKS[source.chosen.blanks].format(source.chosen.long_run))
    if source.chosen.layer:
        sentences.append(f"Corrected manuscripts were read {_LAYERS[source.chosen.layer]}.")
    if choices:
        sentences.append(f"By the editor’s decision, {'; '.join(choices)}.")
    return sentences


def method_sentences(result: Result, has_readings: bool) -> list[str]:
    """What ran. The result's recipe is the one used, which may not be the one asked for."""
    recipe, method = result.recipe, METHODS[result.recipe.method]
    versions = dict(result.versions)
    program = f"StemmaGUI {versions.pop('stemmagui', '')}".strip()
    libraries = ", ".join(f"{name} {version}" for name, version in versions.items())
    return [
        *(_treatment(recipe) if has_readings else ()),
        f"A stemma of {len(result.stemma.witnesses)} witnesses was inferred by the method "
        f"“{method.title}”, which {_continued(method.description)}",
        *(_distance(recipe) if has_readings else ()),
        *_measures(result),
        f"The program was {program} ({libraries}), the seed {recipe.seed}, and the SHA-256 of the "
        f"{'readings' if has_readings else 'distances'} analysed {result.checksum}.",
    ]


def citations(result: Result) -> list[str]:
    """The works behind what ran."""
    recipe = result.recipe
    cited = [METHODS[recipe.method].citation, TREATMENTS[recipe.missing].citation]
    if recipe.compresses:
        cited.append(METHODS["compression"].citation)
    return list(dict.fromkeys(filter(None, cited)))


def _spelling(recipe: Recipe) -> Iterator[str]:
    if not METHODS[recipe.method].normalises:
        yield "The texts were compared in lower case, without further normalisation."
        return
    if recipe.replacements:
        rules = ", ".join(f"“{old}” as “{new}”" for old, new in recipe.replacements)
        yield f"The editor’s own rules read {rules}."
    if titles := [
        _continued(rule.title) for name, rule in RULES.items() if name in recipe.normalise
    ]:
        yield f"Spelling was normalised in these respects: {', '.join(titles)}."
    elif not recipe.replacements:
        yield "Readings were compared as they stand, without normalisation."


def _treatment(recipe: Recipe) -> Iterator[str]:
    yield from _spelling(recipe)
    if recipe.imputes or METHODS[recipe.method].from_distances:
        yield f"As to missing text, {_continued(TREATMENTS[recipe.missing].description)}"
    if recipe.imputes and recipe.draws > 1:
        yield f"Of {recipe.draws} draws, the first is shown."


def _distance(recipe: Recipe) -> Iterator[str]:
    if METHODS[recipe.method].from_distances:
        yield f"The measure of distance was “{DISTANCES[recipe.distance]}”."
    if recipe.compresses:
        yield f"The compressor was {recipe.compressor}."


def _measures(result: Result) -> Iterator[str]:
    measures = result.measures
    if "quartet_score" in measures:
        yield f"Its quartet fit S(T) is {measures['quartet_score']:.4f}."
    if "rhm_cost" in measures:
        yield f"Its cost is {measures['rhm_cost']:,.0f} bytes."
    if "samples" in measures:
        yield (
            "A branch’s support is the probability of its group: the percentage of "
            f"{measures['samples']:.0f} stemmata, sampled with random weights on the passages and "
            "on the kinds of variant, that have it."
        )
    if "resamplings" in measures:  # in results that release 0.1.0 stored
        yield (
            f"A branch’s support is the percentage of {measures['resamplings']:.0f} resamplings of "
            "the variants, drawn with replacement, that give it again."
        )
    if "resampled_halves" in measures:
        yield (
            f"A branch’s support is the percentage of {measures['resampled_halves']:.0f} random "
            "halves of the passages that give it again."
        )
    if "stability" in measures:
        yield (
            f"Its stability under resampling is {measures['stability']:.0f}%, which tells how "
            "little it changes with the sample, not whether it is right."
        )


def _continued(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]
