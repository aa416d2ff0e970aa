"""The experiment of Merivuori and Roos (2009): one tree of the texts as they stand, one imputed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from stemmagui.analysis.pipeline import analyse
from stemmagui.analysis.preparing import unsuited
from stemmagui.analysis.provenance import stored_result
from stemmagui.analysis.recipe import Recipe
from stemmagui.analysis.result import Result
from stemmagui.comparison.similarity import Score, score
from stemmagui.figures.figure import Figure
from stemmagui.figures.panels import panels
from stemmagui.figures.stemma import stemma_figure, styled_colouring
from stemmagui.figures.style import FigureStyle
from stemmagui.model.errors import NoAnswerError, Notice
from stemmagui.model.source import Source
from stemmagui.model.stemma import Stemma
from stemmagui.runtime.job import Job


@dataclass(frozen=True)
class ScoredRun:
    result: Result
    scores: tuple[Score, ...] = ()
    """One for each draw, the shown one first; none without a reference."""

    @property
    def score(self) -> float | None:
        return self.scores[0].similarity if self.scores else None

    @property
    def heading(self) -> str:
        name = "Imputed" if self.result.recipe.imputes else "As the texts stand"
        return f"{name}: {self.score:.1f}%" if self.scores else name


@dataclass(frozen=True, eq=False)
class ImputationExperiment:
    source: Source
    reference: Stemma | None
    raw: ScoredRun
    imputed: ScoredRun
    notices: tuple[Notice, ...]

    @property
    def runs(self) -> tuple[ScoredRun, ScoredRun]:
        return self.raw, self.imputed

    @property
    def summary(self) -> str:
        raw, imputed = (run.result.stemma.splits() for run in self.runs)
        kept = len(set(raw) & set(imputed))
        sentences = [f"Groups that imputation leaves standing: {kept} of {len(raw)}."]
        if not self.raw.scores:
            return f"{sentences[0]} Only a reference stemma can tell which tree is the better."
        first, draws = self.raw.scores[0], [each.similarity for each in self.imputed.scores]
        sentences.append(
            f"The scores are sign similarity to the reference, on {len(first.witnesses)} "
            f"witnesses; a tree without any groups scores {first.star:.1f}%."
        )
        if len(draws) > 1:
            sentences.append(
                f"Over {len(draws)} draws: mean {fmean(draws):.1f}%, "
                f"from {min(draws):.1f}% to {max(draws):.1f}%."
            )
        return " ".join(sentences)

    @staticmethod
    def style(own: FigureStyle) -> FigureStyle:
        """With bars of extant text, which show whether damaged witnesses attract each other."""
        return replace(own, bars=True, letters=False, key=False, nudges={}, families=())

    def _tree(self, run: ScoredRun, style: FigureStyle) -> Figure:
        stemma, catalogue, collation = (
            run.result.stemma,
            self.source.catalogue,
            self.source.collation,
        )
        assert collation
        colouring = styled_colouring(stemma, style, catalogue, self.reference)
        return stemma_figure(stemma, style, collation.coverage_of, colouring, catalogue)

    def figure(self, style: FigureStyle) -> Figure:
        compressor = self.raw.result.recipe.compressor
        return panels(
            [
                (f"{run.heading} ({compressor})", self._tree(run, self.style(style)))
                for run in self.runs
            ]
        )


def run_experiment(
    source: Source, choices: Recipe, reference: Stemma | None, stored: Sequence[Result], job: Job
) -> ImputationExperiment:
    """Of the `choices`, the paper leaves open only the compressor, the seed and the draws."""
    if reason := unsuited(source, "compression"):
        raise NoAnswerError(reason)
    raw = Recipe.paper(False, choices.compressor, choices.seed)
    results = [
        stored_result(stored, source, recipe) or analyse(source, recipe, job)
        for recipe in (raw, replace(raw.imputing(True), draws=choices.draws))
    ]
    notices = [notice for result in results for notice in result.notices]
    try:
        runs = [ScoredRun(result, _scores(result, reference, job)) for result in results]
    except NoAnswerError as error:
        runs, reference = [ScoredRun(result) for result in results], None
        notices.append(Notice(str(error)))
    return ImputationExperiment(source, reference, runs[0], runs[1], tuple(dict.fromkeys(notices)))


def _scores(result: Result, reference: Stemma | None, job: Job) -> tuple[Score, ...]:
    stemmata = result.stemma, *result.other_draws
    return tuple(score(stemma, reference, job) for stemma in stemmata) if reference else ()
