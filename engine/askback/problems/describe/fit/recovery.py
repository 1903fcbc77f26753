"""A harder search, for subsets that look like the hits of some query.

On topics, searching harder only fits noise. So queries are compared by the bits that it takes to write
down their terms and their mistakes, and one found here must be nearly exact and clearly shorter.
"""

from dataclasses import replace
from math import lgamma, log, log2

from askback.problems.describe.fit.beam import Beam, Rules, Scored
from askback.problems.describe.fit.board import Board
from askback.problems.describe.fit.formula import Formula, Outline, length_of, literals, matches_blank
from askback.problems.measures import Fit

_WIDTH = 4
_BITS_TO_PLACE_A_TERM = 1.5
_BITS_FOR_HAVING_MISTAKES = 2.0
_CLEARLY_FEWER_BITS = 20.0
_SPARE_TERMS = 3
_NEARLY_EXACT_F1 = 0.95
_ROUNDS = 8
# `x OR (a AND b)` may be a gain where `x OR a` is a loss. Caring almost only for recall finds such an a,
# and caring almost only for precision finds the like under AND.
_KICKS = (20.0, 400.0, 1 / 20, 1 / 400)


def recover(board: Board, rules: Rules, start: Formula) -> Formula | None:
    """A query within the rules that is a better account of the subset than `start`, if there is one."""
    beam = Beam(board, rules, _WIDTH, _SPARE_TERMS)
    ordinary = beam.seed(start)
    if not rules.kept:
        beam.seed_single_terms()

    def leader(longest: int) -> Scored:
        firsts = (level[0] for length, level in beam.levels.items() if level and length <= longest)
        return min(firsts, key=lambda scored: _bits(board, scored))

    kicked: set[Formula] = set()
    for _ in range(_ROUNDS):
        beam.run(patience=2, expansions=60)
        best = leader(rules.terms + _SPARE_TERMS)
        if best.formula in kicked or not is_promising(_fit(board, best)):
            break
        kicked.add(best.formula)
        _kick(beam, best)
    best = leader(rules.terms)
    saving = _bits(board, ordinary) - _bits(board, best)
    convincing = beam.is_exact(best) or (
        _fit(board, best).f1 >= _NEARLY_EXACT_F1 and saving >= _CLEARLY_FEWER_BITS
    )
    return best.formula if convincing and saving > 0 else None


def is_promising(fit: Fit) -> bool:
    """A part of a hidden query errs on one side only; a topic's best query errs on both."""
    return fit.f1 >= 0.85 or max(fit.precision, fit.recall) >= 0.95


def _kick(beam: Beam, leader: Scored) -> None:
    """Take one step that looks bad, then the best ones from there."""
    length, outline = length_of(leader.formula), Outline(leader.formula)
    detours = [
        outline.replacing(node, None)
        for node in range(1, len(outline.nodes))
        if not beam.rules.kept & {literal >> 1 for literal in literals(outline.nodes[node])}
    ]
    for weight in () if beam.is_exact(leader) else _KICKS:
        lopsided = Beam(beam.board, replace(beam.rules, recall_weight=weight), 3, _SPARE_TERMS)
        nearby = lopsided.neighbours(leader, length, all_of_them=True)
        detours += [scored.formula for scored, other_length in nearby if other_length > length]
    for formula in dict.fromkeys(detours):
        if not matches_blank(formula):
            beam.grow(formula, _SPARE_TERMS)


def _fit(board: Board, scored: Scored) -> Fit:
    return Fit(scored.found, int(scored.hits), board.size)


def _bits(board: Board, scored: Scored) -> float:
    extra, missed = scored.hits - scored.found, board.size - scored.found
    mistakes = _log_choose(scored.hits, extra) + _log_choose(board.documents - scored.hits, missed)
    length = length_of(scored.formula)
    # Labels by people are noisy, but when a long query fits all but one or two, the subset is likelier a query's.
    surprise = _BITS_FOR_HAVING_MISTAKES * min(6, max(1, 2 * (length - 3)))
    # Naming a term takes fewer bits the commoner it is, as if its rank were drawn by Zipf's law.
    hits = board.totals[1]
    ranks = [int((hits >= hits[literal >> 1]).sum()) for literal in literals(scored.formula)]
    terms = sum(log2(rank * (1 + log(len(hits)))) + _BITS_TO_PLACE_A_TERM for rank in ranks)
    return terms + (mistakes + surprise if extra or missed else 0)


def _log_choose(total: float, chosen: float) -> float:
    return (lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)) / log(2)
