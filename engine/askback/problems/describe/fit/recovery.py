"""A harder search, for subsets that look like the hits of some query.

On topics, searching harder only fits noise. So what it finds counts only if it is exact and takes fewer
bits to write down than the ordinary answer together with that answer's mistakes.
"""

from dataclasses import replace
from math import lgamma, log

from askback.problems.describe.fit.beam import Beam, Rules, Scored
from askback.problems.describe.fit.board import Board
from askback.problems.describe.fit.formula import Formula, Outline, length_of, literals, matches_blank

_WIDTH = 4
_BITS_PER_TERM = 13.0
_BITS_FOR_HAVING_MISTAKES = 16.0
_SPARE_TERMS = 3
_LEAST_F1 = 0.85
_ROUNDS = 8
# `x OR (a AND b)` may be a gain where `x OR a` is a loss. Caring almost only for recall finds such an a,
# and caring almost only for precision finds the like under AND.
_KICKS = (20.0, 400.0, 1 / 20, 1 / 400)


def recover(board: Board, rules: Rules, start: Formula) -> Formula | None:
    """An exact query within the rules, where one is a better account of the subset than `start`."""
    beam = Beam(board, replace(rules, terms=rules.terms + _SPARE_TERMS), _WIDTH)
    ordinary = _bits(board, beam.seed(start))
    if not rules.kept:
        beam.seed_single_terms()
    kicked: set[Formula] = set()
    for _ in range(_ROUNDS):
        beam.run(patience=2, expansions=120)
        leaders = [level[0] for level in beam.levels.values() if level]
        leader = min(leaders, key=lambda scored: _bits(board, scored))
        if leader.formula in kicked or 2 * leader.found < _LEAST_F1 * (leader.hits + board.size):
            break
        kicked.add(leader.formula)
        _kick(beam, leader)
    exact = [scored for level in beam.levels.values() for scored in level if beam.is_exact(scored)]
    best = min(exact, key=lambda scored: (length_of(scored.formula), -scored.score), default=None)
    if best and length_of(best.formula) <= rules.terms and _bits(board, best) <= ordinary:
        return best.formula
    return None


def _kick(beam: Beam, leader: Scored) -> None:
    """Take one step that looks bad, then the best ones from there."""
    length, outline = length_of(leader.formula), Outline(leader.formula)
    detours = [
        outline.replacing(node, None)
        for node in range(1, len(outline.nodes))
        if not beam.rules.kept & {literal >> 1 for literal in literals(outline.nodes[node])}
    ]
    for weight in () if beam.is_exact(leader) else _KICKS:
        lopsided = Beam(beam.board, replace(beam.rules, recall_weight=weight), 3)
        nearby = lopsided.neighbours(leader, length, all_of_them=True)
        detours += [scored.formula for scored, other_length in nearby if other_length > length]
    for formula in dict.fromkeys(detours):
        if not matches_blank(formula):
            beam.grow(formula, _SPARE_TERMS)


def _bits(board: Board, scored: Scored) -> float:
    extra, missed = scored.hits - scored.found, board.size - scored.found
    mistakes = _log_choose(scored.hits, extra) + _log_choose(board.documents - scored.hits, missed)
    return _BITS_PER_TERM * length_of(scored.formula) + (
        mistakes + _BITS_FOR_HAVING_MISTAKES if extra or missed else 0
    )


def _log_choose(total: float, chosen: float) -> float:
    return (lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)) / log(2)
