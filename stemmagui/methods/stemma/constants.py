"""Every number that shapes the method's result, with its origin. docs/method.md uses these names.

    set        chosen for a stated reason, and never varied
    compared   the better of two or three round values, on the 19 real traditions and the simulator
    measured   a rounded mean over the real traditions
    budget     bounds time or memory

Bounds that only keep the arithmetic safe stand beside the kernels in moves.py.
"""

import numpy as np

# Characters
PASSAGE = 3  # set: omitted or added words, from which two scribes will not do alike by chance
SHORTEST_LOSS = 20  # set: places; shorter lacunae are blots and doubtful words
HABIT = 2.0  # compared: cases of one sort of change in the same witnesses that make it spelling
ECHO = 1.3  # compared: the power of that number of cases by which each is divided
ECHO_SAMPLE = 500  # budget: cases of one sort that stand for all
# By kind: gap, passage, word, letters, spelling, loss, significant.
KIND_WEIGHTS = np.array([1, 1.3, 1, 1, 1, 3, 1])  # compared
SATURATION = np.array([60, 400, 200, 15, 3, 4, np.inf])  # compared: changes to a witness
LEAST_SIGNIFICANCE = 3.0  # set: the weight of a reading that the editor holds to be significant

# The model of copying
COPIES_PER_WITNESS = 1.3  # set: only fixes the unit of the rates below
# compared: for each class, the chances that a typical copy gains a variant and that it loses it.
CLASSES = np.array([(0, 0.01), (0, 0.3), (0.015, 0.03), (0.03, 0.3), (0.25, 0.25)])
RECURRENCE = 0.02  # set: a variant whose chance is "0" recurs once in 50 traditions
RAREST = 0.001  # set: but its chance in one copy is no higher than this
POOLING = 10  # set: characters by which a kind is expected to behave like the others

# The prior on copies. Lengths are in typical copies.
LOSS_RATES = np.array([0.03, 0.07, 0.13, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])  # set: a grid
MEDIANS = np.geomspace(0.03, 2.5, 24)  # set: a grid
SPREADS = np.array([0.15, 0.3, 0.45, 0.6, 0.8, 1.1, 1.5, 2.0])  # set: a grid
USUAL_SPREAD = 0.6, 0.6  # compared: its median, and the deviation of its logarithm
REVISERS = 0.08, 1.8, 0.9  # compared: their share; the mean and deviation of their log excess
SINGULAR = 0.3, 0.03  # measured: the least share of singular readings in a full collation; a floor
LENGTHS = np.geomspace(1e-3, 60, 64)  # set: a grid
LONGEST_ROW = 12  # budget: copies on one branch
MENDED = 0.2, 0.06  # compared: an exemplar's median of own changes, plus this part of a copy's
MENDABLE = 2.0, 0.1  # compared: singular readings of an exemplar, plus this part of a copy's
UNMENDABLE = 0.8  # compared: the odds against it from each further one
MENDED_AGAIN = 0.7, 3  # set: the odds from each that one more copy mends, up to so many copies
UNMENDED = 0.3  # set: the odds against an exemplar from each passage that it alone omits
FRAGMENT = 0.5  # set: of the text of the fullest witnesses; a fragment is nobody's exemplar

# Sampling
CHAINS = 2  # set: not the number of threads, on which no result may depend
RATCHET = 3, 1000  # budget: rounds of the search by parsimony; rounds × witnesses at most
STEPS_PER_CHANGE = 16  # set: parsimony counts in whole numbers
PATTERNS = 80, 2000, 16_000  # budget: for each witness; at least; at most
EXTENTS = 48  # budget: places at which the lacunae are sampled
WORK = 60e6  # budget: sweeps × witnesses × patterns in a chain
SAMPLES = 20, 120  # budget: from a chain, at least and at most
BURN_IN = 12  # set: rounds; the chain starts from the parsimony tree
SWEEPS = 3, 9e6  # budget: in a round; sweeps × witnesses × patterns at most, but one at least
PASSAGES = 40  # set: stretches of text that are weighted anew in each round
FULL_DOUBT = 10.0  # compared: changes in a typical copy at which those weights vary half as much
KIND_DOUBT = 0.3  # compared: the variance of the weight of each kind

# The consensus
QUARTETS = 24  # budget: drawn around each branch
RIVALRY = 0.5, 0.2  # compared: a count n of variants has the variance 0.5 n + (0.2 n)²
TIED = 25, 1.3  # measured: of so many variants, a lesser lead is right no more often than chance
DRAWN_GROUP = 1.5  # compared: how much likelier than another pairing a branch's quartets must be
VAGUE_GROUP = 0.1, 0.4  # set: with less support than this, its quartets must be this probable
DRAWN_LOST_COPY = 0.65  # compared: the probability from which one more stands in a row
DRAWN_EXEMPLAR = 0.5  # set: more probable than not
LISTED = 0.1  # set: the least probability of a descriptus that is listed
WORTH_NAMING = 0.02  # set: that of a root, or of a fragment's place
FEWEST_OTHERS = 4  # set: witnesses that must remain when the scraps are set aside

# Contamination
SCANNED = 6000  # budget: characters
SCAN_WORK = 3e8  # budget: groups × nodes × characters in one scan
KEPT = np.array([0.93, 0.8])  # set: an exemplar's innovations in its copy, of words and of letters
ECHOED = np.array([0.1, 0.35])  # compared: at most, of a sister's: those that a third copy mended
CHANCE = 0.015, 1.5  # compared: chance agreement is this, plus this multiple of what is seen
WAYWARD = 0.2  # set: chance agreement past which a copy's sources cannot be told
SHARES = 0.25, 0.4, 0.5  # set: a grid, of readings taken from the second exemplar
EACH_LINE = 2.5  # compared: the log odds that each exemplar's own line must supply
CORRECTED = 8.0, 4.0  # compared: the log odds at which correction is drawn, and listed
SWITCHES = np.array([1.5, 5.0, 16.0])  # set: a grid, of changes of exemplar in the whole text
SWINGS = np.array([1.5, 2.5, 4.0, 6.0])  # set: a grid, in the log odds of a vote
SHIFT_SHARES = np.array([0.25, 0.5, 0.75])  # set: a grid
SHIFT_PASSAGES = 24  # budget: among which the likeliest two exemplars are sought
WHOLE = 0.85  # set: of the fullest witness
NEARBY = 6  # set: places within which like votes may be one change
SHIFTED = 4.5, 3.0  # compared: the log odds at which a shift is drawn, and listed
ONE_BRANCH = 0.7, 7.0  # compared: one branch may supply this part of them; of a shift, this much

# The root. A hint is the share of right guesses at a change's direction, less that of wrong ones.
HINTS = {"omission": 0.3, "same ending": 0.3, "doubling": -0.6, "loss": 0.6}  # measured
UNSEEN = 2  # set: branches by which a sort of change is first expected to run both ways alike
EDITION_HINT = 0.7  # set: an editor is right at 85 places in 100
# How far a scribe's own tendency, or the editor's on one branch, strays from the usual.
TENDENCY = {"omissions": 0.6, "wording": 0.6, "edition": 0.35}  # compared
TAILS = 6  # set: degrees of freedom, so that one reviser cannot decide the root
SPOTS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])  # set: a grid, along a branch
DEPTH_POWER = 0.85  # compared: on the lengths, since scribes differ in care
DEPTH_VARIANCE = 0.25, 0.05, 40.0  # compared: along a branch; of a witness; of an exemplar
DEPTH_WEIGHT = 0.9  # measured: by logistic regression, each tradition left out in turn, 0.7 to 0.9
LOPSIDED = 0.5  # compared: the chance that depths say nothing, if no copy is lost
AGEING = np.array([0.25, 0.5, 1.0, 2.0, 4.0])  # set: a grid, of depth to a deviation in date
ROOT_BRANCH = 1.5  # compared: odds of a branch against a copy, if half the branchings are lost
ROOM = 0.5  # compared: the power on the odds that a branch is long enough for two copies
NEARBY_ROOT = 3  # set: how much likelier than the median branch its end must be, to be drawn
WRONG_VERDICT = 0.04  # set: the chance that a verdict, or the stemma at its place, is wrong
WRONG_DATE = 0.02  # set
DATE_SLACK = 2  # set: years by which a title page may mislead
BORNE_OUT = 3  # set: later copies that count for an exemplar, since its line is old anyway
WRONG_MIXTURE = 0.1  # set: the chance that contamination runs the other way
SETTLED = 0.95  # set: the probability of a root past which no question is asked
QUESTIONS = 10  # set

# Warnings
THIN = 1.5  # set: variants that can group witnesses, for each group of a binary tree
TREE_LIKE = 0.6  # compared: the retention index of the substantive variants
