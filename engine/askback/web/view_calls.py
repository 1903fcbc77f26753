"""The operations of `corpus.views`, which the page draws."""

from askback.problems.completion import Completion
from askback.problems.load.result import LoadResult
from askback.problems.load.vocabulary import VocabularyResult
from askback.problems.snippets import Hit
from askback.problems.views.diagram import Diagram
from askback.problems.views.document import MarkedDocument
from askback.problems.views.editing import Swap
from askback.problems.views.facets import Facets
from askback.problems.views.graph import Graph
from askback.problems.views.listing import HitPage
from askback.problems.views.overview import Overview
from askback.problems.views.uploads import Members
from askback.web.operation import Call, Count, Id, Operations, Subset, Text, Upload
from askback.web.problem_calls import DescribeOptions
from askback.web.replies import Page
from askback_grammar.tree import Query

OPERATIONS = Operations()


@OPERATIONS.add("views.overview", Overview)
class GetOverview(Call):
    """The database, and its numbers of documents. It answers on an empty one too."""


@OPERATIONS.add("views.complete", list[Completion])
class Complete(Call):
    """How a query that ends with `text` may go on or, with `entity`, which entity `text` begins to name."""

    text: Text
    limit: Count = 8
    entity: bool = False


@OPERATIONS.add("views.page", HitPage)
class GetPage(Call):
    """Some of a query's hits, best first, with their matches marked."""

    query: Text
    dialect: Text | None = None
    start: Count = 0
    limit: Count = 20


@OPERATIONS.add("views.excerpts", list[Hit])
class Excerpts(Call):
    """These documents, with the words of `query` marked."""

    ids: list[Text]
    query: Text | None = None


@OPERATIONS.add("views.facets", Facets)
class GetFacets(Call):
    """The commonest values, tags, entities and sets among a query's hits."""

    query: Text
    dialect: Text | None = None
    limit: Count = 12


@OPERATIONS.add("views.diagram", Diagram)
class GetDiagram(Call):
    """Any query as blocks, each with its hits and known documents, and the figures of the whole."""

    query: Text
    subset: Subset
    within: Subset | None = None


@OPERATIONS.add("views.edit", Query)
class Edit(Call):
    """The query with `term` for the block at `place`, or without that block."""

    query: Text
    place: tuple[Count, ...] = ()
    term: Text | None = None


@OPERATIONS.add("views.swaps", list[Swap])
class Swaps(DescribeOptions):
    """The terms that would do best at `place`."""

    query: Text
    place: tuple[Count, ...] = ()
    subset: Subset
    limit: Count = 6


@OPERATIONS.add("views.report", Page, html_file="askback-report.html")
class Report(DescribeOptions):
    """The page of `describe --report`; with `query`, for that one in place of the one found."""

    subset: Subset
    query: Text | None = None


@OPERATIONS.add("views.document", MarkedDocument)
class GetDocument(Call):
    """A document with matches, entities, frames and ellipses marked."""

    id: Id
    query: Text | None = None
    analyse: bool = True


@OPERATIONS.add("views.subset_graph", Graph)
class SubsetGraph(Call):
    """The graph of `describe --method tree`, on its `limit` largest nodes."""

    subset: Subset
    within: Subset | None = None
    words: bool = False
    limit: Count = 40


@OPERATIONS.add("views.entity_graph", Graph)
class EntityGraph(Call):
    """An entity's relations, broader and narrower concepts, companions and documents."""

    entity: Text | None = None
    limit: Count = 20


@OPERATIONS.add("views.document_graph", Graph)
class DocumentGraph(Call):
    """A document's SDAs, and the entities that they denote."""

    id: Id | None = None
    limit: Count = 60


@OPERATIONS.add("views.expand", Graph)
class Expand(Call):
    """The neighbours of the node that has this `key`."""

    node: Text
    limit: Count = 8


@OPERATIONS.add("views.members", Members)
class GetMembers(Upload):
    """The stored documents that the body, a file of ids or of documents, names."""


@OPERATIONS.add("views.load", LoadResult, writes=True)
class Load(Upload):
    """Add the documents of the file that is the body. `id`, `title` and `text` name columns."""

    set: Text | None = None
    id: Text | None = None
    title: Text | None = None
    text: Text | None = None
    prefix: Text = ""
    replace: bool = False


@OPERATIONS.add("views.vocabulary", VocabularyResult, writes=True)
class Vocabulary(Upload):
    """Add the vocabulary that is the body, and find its names in all documents."""

    replace: bool = False
