"""The operations that are commands too. Options that name a file or a model's folder are left out."""

from typing import Annotated, Literal

from pydantic import Field

from askback.language.ellipses import Coordination
from askback.problems.analyze.run import AnalyzeResult
from askback.problems.answer.results import Answer
from askback.problems.classify.results import Classification
from askback.problems.cluster.results import Clustering
from askback.problems.describe.result import Description
from askback.problems.entities import Entities
from askback.problems.explain import Explanation
from askback.problems.frames import Frames
from askback.problems.info import Info
from askback.problems.keywords import Keyword
from askback.problems.logic import Comparison, Simplified
from askback.problems.parse import Parse
from askback.problems.rank import Ranking
from askback.problems.relations.results import Relations
from askback.problems.search import SearchResult
from askback.problems.sets import SetInfo
from askback.problems.similar.results import Similar
from askback.problems.summarize import Extract
from askback.problems.translate import Translation
from askback.records import Document
from askback.web.operation import Call, Count, Id, Operations, Subset, Text

OPERATIONS = Operations()


@OPERATIONS.add("info", Info)
class GetInfo(Call):
    """What the corpus holds: fields, tags, vocabularies and sets."""


@OPERATIONS.add("documents", list[Document])
class Documents(Call):
    """Whole documents."""

    subset: Subset


@OPERATIONS.add("search", SearchResult)
class Search(Call):
    """The documents that match a query, best first. Without a limit, all."""

    query: Text
    dialect: Text | None = None
    limit: Count | None = None
    save: Text | None = None
    replace: bool = False


@OPERATIONS.add("rank", Ranking)
class Rank(Call):
    """The documents or sentences that best fit a text."""

    text: Text = ""
    limit: Count = 10
    model: Text | None = None
    within: Subset | None = None
    expand: Text | None = None
    feedback: Subset | None = None
    sentences: bool = False
    keywords: bool = False


class DescribeOptions(Call):
    within: Subset | None = None
    goal: Literal["label", "search"] = "label"
    terms: Count | None = None
    recall: float | None = None
    using: list[Text] | None = None
    method: Literal["best", "cover", "tree"] = "best"
    keep: tuple[Text, ...] = ()
    ban: tuple[Text, ...] = ()
    no_not: bool = False
    allow_not: bool = False
    examples: bool = False
    from_: Text | None = None


@OPERATIONS.add("describe", Description | dict[str, Description])
class Describe(DescribeOptions):
    """The short query that finds a subset. With `by`, one for each value of that field."""

    subset: Subset | None = None
    by: Text | None = None
    save: Text | None = None
    replace: bool = False


@OPERATIONS.add("cluster", Clustering)
class Cluster(Call):
    """Groups of documents, each with the query that finds it. Only with `save` are they kept as sets."""

    subset: Subset | None = None
    k: Count | None = None
    depth: Count = 1
    exact: bool = False
    terms: Count = 5
    no_not: bool = False
    ban: tuple[Text, ...] = ()
    points: Count = 0
    save: Text | bool = False
    replace: bool = False


@OPERATIONS.add("similar", Similar)
class FindSimilar(Call):
    """The other documents most like `subset` and `yes`, and least like `no`."""

    subset: Subset | None = None
    limit: Count = 10
    yes: Subset | None = None
    no: Subset | None = None
    within: Subset | None = None
    thorough: bool = False
    neural: bool = False
    save: Text | None = None
    replace: bool = False


@OPERATIONS.add("keywords", list[Keyword])
class Keywords(Call):
    """What a document is about, or what sets a subset apart."""

    subset: Subset | None = None
    limit: Count = 10
    each: bool = False


@OPERATIONS.add("summarize", list[Extract])
class Summarize(Call):
    """The sentences that best stand for the documents."""

    subset: Subset | None = None
    sentences: Count = 3
    each: bool = False


@OPERATIONS.add("classify", Classification)
class Classify(Call):
    """The classes of a subset's documents, learned from others or from a saved profile."""

    writing = ("save", "tag", "sets", "review", "replace")

    subset: Subset | None = None
    learn: Subset | None = None
    by: list[Text] | None = None
    profile: Text | None = None
    method: Text | None = None
    using: list[Text] | None = None
    many: bool | None = None
    flat: bool = False
    sure: float | None = None
    evaluate: bool = False
    save: Text | None = None
    tag: Text | None = None
    sets: Text | None = None
    review: Text | None = None
    replace: bool = False


@OPERATIONS.add("explain", Explanation)
class Explain(Call):
    """Each clause with its hits; what it finds and loses of `against`; why `document` matches or not."""

    query: Text
    against: Subset | None = None
    document: Id | None = None
    dialect: Text | None = None


@OPERATIONS.add("translate", Translation)
class Translate(Call):
    """The query in another dialect, or as Cypher."""

    query: Text
    from_: Text = "askback"
    to: Text = "pubmed"


@OPERATIONS.add("simplify", Simplified)
class Simplify(Call):
    """A shorter query with the same hits, or its normal form."""

    query: Text
    form: Literal["cnf", "dnf"] | None = None
    dialect: Text | None = None


@OPERATIONS.add("compare", Comparison)
class Compare(Call):
    """Whether one query equals or implies the other."""

    first: Text
    second: Text
    dialect: Text | None = None


@OPERATIONS.add("ask", Answer)
class Ask(Call):
    """A short answer to a question, with its evidence."""

    question: Text
    within: Subset | None = None
    confidence: float | None = None
    neural: bool | None = None
    explain: bool = False


@OPERATIONS.add("entities", Entities)
class FindEntities(Call):
    """The mentions of entities."""

    subset: Subset | None = None
    kind: Text | None = None
    all_kinds: bool = False
    ellipses: bool = False


@OPERATIONS.add("relations", Relations)
class FindRelations(Call):
    """How entities are related, with the sentences as evidence."""

    subset: Subset | None = None
    predicate: Text | None = None
    entity: Text | None = None
    confidence: float = 0.0


@OPERATIONS.add("frames", Frames)
class FindFrames(Call):
    """The frames of a text, or the commonest of the documents."""

    text: Text | None = None
    subset: Subset | None = None
    limit: Annotated[Count, Field(ge=1)] | None = None


@OPERATIONS.add("ellipses", list[Coordination])
class Ellipses(Call):
    """The coordinations in a text that leave words out."""

    text: Text


@OPERATIONS.add("parse", Parse)
class GetParse(Call):
    """The dependency trees of a text or of a subset."""

    text: Text | None = None
    subset: Subset | None = None


@OPERATIONS.add("analyze", AnalyzeResult, writes=True)
class Analyze(Call):
    """Add sentences, mentions, frames, ellipses and relations to the documents that lack them."""

    subset: Subset | None = None


@OPERATIONS.add("sets", list[SetInfo])
class Sets(Call):
    """The saved sets."""


@OPERATIONS.add("save_set", type(None), writes=True)
class SaveSet(Call):
    """Keep a subset under a name."""

    name: Text
    subset: Subset
    replace: bool = False


@OPERATIONS.add("delete_set", type(None), writes=True)
class DeleteSet(Call):
    """Forget a set. Its documents stay."""

    name: Text
