"""`askback.label`: a query for every cluster of a list of texts, without a database."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from askback.errors import UsageError
from askback.language.token_stream import TokenStream
from askback.language.word_block import WordBlock, document_tokens
from askback.problems.batches import batched
from askback.problems.definition import Definition
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.optimiser import optimise
from askback.problems.describe.options import Options
from askback.problems.describe.report import Report
from askback.problems.describe.result import Expected
from askback.problems.describe.tasks import Tasks
from askback.progress import progress

if TYPE_CHECKING:
    import pandas

_COLUMNS = ["cluster", "size", "query", "expected_f1", "precision", "recall", "f1"]
_BACKGROUND = (-1, "-1")


def label(
    texts: Iterable[Any],
    clusters: Iterable[Any],
    *,
    terms: int | None = None,
    no_not: bool = False,
    ban: Any = (),
) -> "pandas.DataFrame":
    """A table with a row for each cluster: its size, its query, and the F1 to expect on new texts.

    `texts` and `clusters` go together by position. A cluster of -1 or NaN is background.
    """
    import pandas

    texts, clusters = _column(texts, "texts"), _column(clusters, "clusters")
    if len(texts) != len(clusters):
        raise UsageError(
            f"there are {len(texts):,} texts and {len(clusters):,} clusters", "give one cluster for each text"
        )
    strings = [text if isinstance(text, str) else "" for text in texts]
    if odd := [
        text
        for text in texts
        if not isinstance(text, str) and not (np.isscalar(text) or pandas.isna(text) is True)
    ]:
        raise UsageError(f"a text is a {type(odd[0]).__name__}", "pass strings, not tokens or vectors")
    if texts and not any(strings):
        raise UsageError(
            "none of the texts is a string with words in it", "pass the texts first, and then the clusters"
        )
    numbers, names = pandas.factorize(pandas.Series(clusters, dtype=object), sort=True)
    labelled = [(number, _plain(name)) for number, name in enumerate(names) if name not in _BACKGROUND]
    if not labelled:
        return pandas.DataFrame(columns=_COLUMNS)
    if len(set(numbers.tolist())) == 1:
        raise UsageError(
            "all texts are in one cluster, so there is nothing to tell it from",
            "add other texts, as cluster -1",
        )

    blocks = [
        WordBlock.of((str(row), document_tokens("", text)) for row, text in batch)
        for batch in batched(enumerate(strings), 4096)
    ]
    index = CorpusIndex(TokenStream(blocks))
    options = Options(terms=terms, no_not=no_not, ban=ban, using=("words", "phrases"))
    tasks = Tasks(index, options, np.arange(len(strings)), Definition())
    table = []
    with progress("Labelling", len(labelled), "clusters") as advance:
        for number, name in labelled:
            task = tasks.task((numbers == number).astype(float))
            finding = optimise(task, index.duplicate_groups)
            row = {"cluster": name, "size": len(task.inside)}
            if finding.formula is not None:
                report = Report(
                    task, index, [finding.formula], lambda ids: {id: ("", strings[int(id)]) for id in ids}
                )
                best = report.alternative(finding.formula)
                row |= {
                    "query": str(best.query),
                    "precision": best.precision,
                    "recall": best.recall,
                    "f1": best.f1,
                }
                row["expected_f1"] = Expected.of(finding.held_out).f1 if finding.held_out else np.nan
            table.append(row)
            advance(1)
            if finding.interrupted:
                break
    return pandas.DataFrame(table, columns=_COLUMNS)


def _column(values: Iterable[Any], name: str) -> list[Any]:
    if (
        isinstance(values, str | dict | set)
        or getattr(values, "ndim", 1) != 1
        or not isinstance(values, Iterable)
    ):
        raise UsageError(
            f"{name} cannot be this {type(values).__name__}", "pass a list, a flat array or a Series"
        )
    return list(values)


def _plain(name: Any) -> Any:
    """NaN makes a column of cluster numbers floats."""
    name = name.item() if isinstance(name, np.generic) else name
    return int(name) if isinstance(name, float) and name.is_integer() else name
