"""Scores every single edit of a query at once.

For each node, take the documents on which it decides the result. Counting all terms among those gives
the fit of `node OR t`, `node AND t`, their negated forms, and of `t` in a leaf's place, for every t.
"""

import numpy as np

from askback.problems.compiled import Array, compiled, popcount
from askback.problems.describe.fit.board import WEIGHT_STEPS, add_counts
from askback.problems.describe.fit.formula import AND, OR

SWAP, DROP = -3, -4
# The columns of a move.
SCORE, NODE, EDIT, LITERAL, FOUND, HITS = range(6)


@compiled
def best_moves(
    bits: Array,
    steps: Array,
    active: Array,
    totals: Array,
    codes: Array,
    parents: Array,
    costs: Array,
    floor: float,
    floors: Array,
    width: int,
) -> Array:
    """The best `width` additions, the best `width` swaps, and every drop, as rows.

    A score is (found - cost) / (hits + floor). `costs[0]` has each literal's cost after OR, `costs[1]` after
    AND. Additions and swaps that do not beat their `floors` are left out, and their rows have a node of -1.
    """
    nodes, columns = len(codes), bits.shape[1]
    held, deciding = _decisions(bits, active, codes, parents)
    found, hits = _weigh(held[0], steps)
    cost = 0.0
    for node in range(nodes):
        if codes[node] >= 0:
            cost += costs[int(node > 0 and codes[parents[node]] == AND), codes[node] & 1, codes[node] >> 1]

    moves = np.full((2 * width + nodes, 6), -1.0)
    moves[:width, SCORE], moves[width : 2 * width, SCORE] = floors[0], floors[1]
    # Side 0: the documents that the node keeps out. Side 1: those it lets in.
    counts = np.zeros((nodes, 2, 2, columns), np.int32)
    sizes = np.zeros((nodes, 2, 2))
    scores = np.empty(columns, np.float32)
    mask = np.empty(len(active), np.uint64)
    for node in range(nodes):
        above = codes[parents[node]] if node else 0
        for side in range(2):
            if above == (AND if side else OR):
                continue  # the same as for its parent
            for word in range(len(mask)):
                mask[word] = deciding[node, word] & (held[node, word] if side else ~held[node, word])
            _count(bits, steps, active, totals, mask, counts[node, side])
            part_found, part_hits = _weigh(mask, steps)
            sizes[node, side, 0], sizes[node, side, 1] = part_found, part_hits
            base_found, base_hits = found - side * part_found, hits - side * part_hits
            edit = AND if side else OR
            _offer(
                moves[:width],
                node,
                edit,
                counts[node, side],
                sizes[node, side],
                base_found,
                base_hits,
                costs[side],
                cost,
                floor,
                scores,
            )
        if codes[node] < 0:
            continue
        side = int(above == AND)
        own_cost = costs[side, codes[node] & 1, codes[node] >> 1]
        outer = parents[node] if node else node
        shared = int(above == AND) if node else 0
        inside = sizes[outer, 1] if above == AND else sizes[node, 1]
        both, both_sizes = counts[outer, shared].copy(), sizes[outer, shared].copy()
        for line in range(2):
            both_sizes[line] += sizes[node, 1 - shared, line]
            for column in range(columns):
                both[line, column] += counts[node, 1 - shared, line, column]
        base_found, base_hits = found - inside[0], hits - inside[1]
        _offer(
            moves[width : 2 * width],
            node,
            SWAP,
            both,
            both_sizes,
            base_found,
            base_hits,
            costs[side],
            cost - own_cost,
            floor,
            scores,
        )
        if node:
            left_found, left_hits = base_found + side * both_sizes[0], base_hits + side * both_sizes[1]
            score = (left_found - cost + own_cost) / (left_hits + floor)
            _note(moves[2 * width + node], score, node, DROP, codes[node], left_found, left_hits)
    return moves


@compiled
def _decisions(bits: Array, active: Array, codes: Array, parents: Array) -> tuple[Array, Array]:
    """For each node, where it holds, and where the whole query's result is the node's."""
    nodes, words = len(codes), len(active)
    held = np.empty((nodes, words), np.uint64)
    # Where one child, and where two, settle their parent: true ones an OR, false ones an AND.
    once, twice = np.zeros((nodes, words), np.uint64), np.zeros((nodes, words), np.uint64)
    for node in range(nodes - 1, -1, -1):
        code, parent = codes[node], parents[node]
        for word in range(words):
            value = bits[word, code >> 1] if code >= 0 else once[node, word]
            value = ~value if code == AND or (code >= 0 and code & 1) else value
            held[node, word] = value & active[word]
            if node:
                settles = ~value if codes[parent] == AND else value
                twice[parent, word] |= once[parent, word] & settles
                once[parent, word] |= settles
    deciding = np.empty((nodes, words), np.uint64)
    for node in range(nodes):
        parent = parents[node]
        for word in range(words):
            if node:
                settles = ~held[node, word] if codes[parent] == AND else held[node, word]
                deciding[node, word] = deciding[parent, word] & (
                    ~once[parent, word] | (settles & ~twice[parent, word])
                )
            else:
                deciding[node, word] = active[word]
    return held, deciding


@compiled
def _weigh(documents: Array, steps: Array) -> tuple[float, float]:
    found = hits = 0
    for word in range(len(documents)):
        found += popcount(documents[word]) * steps[word]
        hits += popcount(documents[word])
    return found / WEIGHT_STEPS, float(hits)


@compiled
def _count(bits: Array, steps: Array, active: Array, totals: Array, mask: Array, counts: Array) -> None:
    """Count among `mask`, or among the other documents where that reads fewer words."""
    others = active & ~mask
    saving = 0
    for word in range(len(mask)):
        saving += int(mask[word] != 0) - int(others[word] != 0)
    if saving > 2:
        for line in range(2):
            for column in range(counts.shape[1]):
                counts[line, column] = totals[line, column]
    add_counts(bits, steps, others if saving > 2 else mask, -1 if saving > 2 else 1, counts)


@compiled
def _offer(
    moves: Array,
    node: int,
    edit: int,
    counts: Array,
    sizes: Array,
    base_found: float,
    base_hits: float,
    costs: Array,
    other_costs: float,
    floor: float,
    scores: Array,
) -> None:
    """Enter into the sorted `moves` each literal that adds its part of some documents to a base."""
    found, hits = counts[0], counts[1]
    for negation in range(2):
        sign = np.float32(1 - 2 * negation)
        start_found, start_hits = base_found + negation * sizes[0], base_hits + negation * sizes[1]
        above, below = np.float32(start_found - other_costs), np.float32(start_hits + floor)
        per_step, cost = np.float32(sign / WEIGHT_STEPS), costs[negation]
        for column in range(len(scores)):
            scores[column] = (above + per_step * np.float32(found[column]) - cost[column]) / (
                below + sign * np.float32(hits[column])
            )
        least = np.float32(moves[-1, SCORE])
        for column in range(len(scores)):
            if scores[column] <= least or (edit != SWAP and (hits[column] == 0 or hits[column] == sizes[1])):
                continue
            place = len(moves) - 1
            while place and moves[place - 1, SCORE] < scores[column]:
                for field in range(6):
                    moves[place, field] = moves[place - 1, field]
                place -= 1
            new_found = start_found + sign * found[column] / WEIGHT_STEPS
            _note(
                moves[place],
                float(scores[column]),
                node,
                edit,
                2 * column + negation,
                new_found,
                start_hits + sign * hits[column],
            )
            least = np.float32(moves[-1, SCORE])


@compiled
def _note(move: Array, score: float, node: int, edit: int, literal: int, found: float, hits: float) -> None:
    move[SCORE], move[NODE], move[EDIT], move[LITERAL], move[FOUND], move[HITS] = (
        score,
        node,
        edit,
        literal,
        found,
        hits,
    )
