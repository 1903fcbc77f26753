"""The method `best`: picks the search that suits a task, and runs it."""

from askback.errors import UsageError
from askback.problems.compiled import Array
from askback.problems.describe.fit.finding import Finding
from askback.problems.describe.fit.formula import Formula, length_of
from askback.problems.describe.fit.labels import find_label
from askback.problems.describe.fit.revision import find_revision
from askback.problems.describe.fit.searches import find_search
from askback.problems.describe.fit.task import Task
from askback.problems.describe.fit.validation import make_folds


def optimise(task: Task, duplicate_groups: Array) -> Finding:
    """Ctrl-C gives the best so far. The finding has no formula where no term is in the subset."""
    finding = Finding()
    if not task.kept and task.start is None and not task.within[task.allowed].any():
        return finding
    search = find_revision if task.start is not None else find_label if task.recall is None else find_search
    try:
        search(task, make_folds(task, duplicate_groups), finding)
    except KeyboardInterrupt:
        if finding.formula is None:
            raise
        finding.interrupted = True
    return finding


def frontier(task: Task, finding: Finding) -> list[Formula]:
    """The alternatives worth showing, with the chosen query among them.

    For a label, the best of each length where it fits better than all shorter ones.
    For a recall, each query that finds more than all narrower ones.
    """
    chosen = finding.formula
    if chosen is None:
        raise UsageError("the subset's documents have no term that may be used", "check --using and --ban")
    fits = {formula: task.fit(formula) for formula in [*finding.alternatives, chosen]}
    if task.start is not None:
        ordered = list(fits)
    elif task.recall is None:
        others = [formula for formula in fits if length_of(formula) != length_of(chosen)]
        ordered = sorted([chosen, *others], key=lambda formula: (length_of(formula), -fits[formula].f1))
    else:
        ordered = sorted(fits, key=lambda formula: fits[formula].hits)
    worthwhile: list[Formula] = []
    best = -1.0
    for formula in ordered:
        merit = fits[formula].f1 if task.recall is None else fits[formula].recall
        if merit > best or formula == chosen:
            worthwhile.append(formula)
        best = max(best, merit)
    return worthwhile
