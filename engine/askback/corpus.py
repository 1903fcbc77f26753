"""The Python API. Each problem's module loads when it is first called."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from askback.errors import UsageError
from askback.paths import user_path
from askback.problems.drawing import reported
from askback.problems.steady import steady
from askback.store import Connection, Row, Store
from askback.store.target import parse_target

if TYPE_CHECKING:
    from askback.language.ellipses import Coordination
    from askback.problems.analyze.run import AnalyzeResult
    from askback.problems.answer.results import Answer, Taught
    from askback.problems.backup.results import Backup
    from askback.problems.check.results import Checked
    from askback.problems.classify.results import Classification, ClassTerms, ProfileInfo
    from askback.problems.cluster.results import Clustering
    from askback.problems.entities import Entities
    from askback.problems.entities.gold import GoldFile
    from askback.problems.evaluate.models import Judgments, Topics
    from askback.problems.explain import Explanation
    from askback.problems.export import Exported
    from askback.problems.frames import Frames
    from askback.problems.info import Info
    from askback.problems.keywords import Keyword
    from askback.problems.load.result import LoadResult
    from askback.problems.load.vocabulary import VocabularyResult
    from askback.problems.logic import Comparison, Simplified
    from askback.problems.parse import Parse
    from askback.problems.pubmed import PubMed
    from askback.problems.rank import Ranking
    from askback.problems.relations.results import Relations
    from askback.problems.routing.results import Route, Routed
    from askback.problems.search import SearchResult
    from askback.problems.sets import SetInfo
    from askback.problems.similar.results import Similar
    from askback.problems.similar.review import Review
    from askback.problems.summarize import Extract
    from askback.problems.translate import Translation
    from askback.problems.views.front import Views
    from askback.records import Document
    from askback_grammar.tree import Query

# A query (a str always is one), a Path to ids or documents, a list of ids, or a dict of id to weight.
SubsetLike = Any


def open(
    db: str | os.PathLike[str] | None = None,
    *,
    namespace: str | None = None,
    user: str | None = None,
    password: str | None = None,
    ca: str | os.PathLike[str] | None = None,
) -> Corpus:
    """The corpus in a folder, or at a neo4j:// address. The default is ASKBACK_DB, or ./askback.db."""
    namespace = namespace or os.environ.get("ASKBACK_NAMESPACE")
    return Corpus(Store(Connection(parse_target(db, user, password, ca)), namespace))


def _migrate(store: Store) -> None:
    from askback.problems.migrations import migrate

    migrate(store)


class Corpus:
    def __init__(self, store: Store) -> None:
        self.store = store
        store.migrate = _migrate

    def __enter__(self) -> Corpus:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<askback.Corpus at {self.store.connection}>"

    def close(self) -> None:
        """Disconnect. A private server runs on until it has been idle for a while."""
        self.store.connection.close()

    def load(
        self,
        source: Any = None,
        *,
        cypher: str | None = None,
        set: str | None = None,
        id: str | None = None,
        title: str | None = None,
        text: str | None = None,
        prefix: str = "",
        replace: bool = False,
        scheduler: Any = None,
    ) -> LoadResult:
        """Add or update documents from paths, dicts, a data frame, or the rows that `cypher` returns.

        `id`, `title` and `text` name columns. `scheduler` is the address of a Dask cluster, or its client.
        """
        from askback.formats import Columns
        from askback.problems.load.documents import load
        from askback.problems.load.feeds import cypher_feed, feeds_of

        columns = Columns(id, title, text)
        feeds = [cypher_feed(self.store, cypher, columns)] if cypher else feeds_of(source, columns)
        return load(self.store, feeds, set_name=set, prefix=prefix, replace=replace, scheduler=scheduler)

    def vocabulary(self, file: str | os.PathLike[str], *, replace: bool = False) -> VocabularyResult:
        """Add or update a vocabulary, and find its names in all documents."""
        from askback.problems.load.vocabulary import load_vocabulary

        return load_vocabulary(self.store, user_path(file), replace)

    @steady
    def remove(self, subset: SubsetLike) -> int:
        """Take documents out, with all that was derived from them. Return their number."""
        from askback.problems.load.removal import remove
        from askback.problems.subsets import select

        return remove(self.store, select(self.store, subset).ids)

    @steady
    def documents(self, subset: SubsetLike = None) -> list[Document]:
        from askback.problems.documents import documents
        from askback.problems.search import in_order
        from askback.problems.subsets import select

        if subset is not None:
            return list(documents(self.store, select(self.store, subset).ids))
        return (
            list(documents(self.store, in_order(self.store.value("documents.ids"))))
            if self.store.exists()
            else []
        )

    @steady
    def search(
        self,
        query: str | Query,
        dialect: str | None = None,
        limit: int | None = None,
        *,
        save: str | None = None,
        replace: bool = False,
        earlier: Mapping[int, Query] | None = None,
    ) -> SearchResult:
        """The documents that match, best first. `save` keeps all as a set; `earlier` gives `#1` its meaning."""
        from askback.problems.search import search

        found = search(self.store, query, dialect, limit if save is None else None, earlier, ranked=True)
        if save is not None:
            from askback.problems import sets
            from askback.problems.definition import definition_of

            sets.save(
                self.store,
                save,
                dict.fromkeys(found.ids, 1.0),
                definition_of(self.store, found.query),
                replace,
            )
            found.ids = found.ids[:limit]
        return found

    @steady
    def rank(
        self,
        text: str = "",
        limit: int = 10,
        *,
        model: str | None = None,
        within: SubsetLike = None,
        expand: str | Iterable[str] | None = None,
        feedback: SubsetLike = None,
        sentences: bool = False,
        keywords: bool = False,
        encoder: str | None = None,
    ) -> Ranking:
        """The documents or sentences that best fit a text. `docs/ranking.md` explains the options."""
        from askback.problems.rank import rank

        return rank(self.store, text, limit, model, within, expand, feedback, sentences, keywords, encoder)

    @steady
    def similar(
        self,
        subset: SubsetLike = None,
        limit: int | None = 10,
        *,
        yes: SubsetLike = None,
        no: SubsetLike = None,
        within: SubsetLike = None,
        save: str | None = None,
        replace: bool = False,
        link: bool = False,
        thorough: bool = False,
        neural: bool = False,
        encoder: str | None = None,
    ) -> Similar:
        """The other documents most like `subset` and `yes`, and least like `no`. See `docs/similar.md`."""
        from askback.problems.similar.finding import Options, similar

        options = Options(limit, thorough, neural, encoder, save, replace, link)
        return similar(self.store, subset, yes, no, within, options)

    def review(
        self,
        name: str,
        subset: SubsetLike = None,
        *,
        yes: SubsetLike = None,
        no: SubsetLike = None,
        within: SubsetLike = None,
        replace: bool = False,
        thorough: bool = False,
        neural: bool = False,
        encoder: str | None = None,
    ) -> Review:
        """Start or resume a screening, whose marks are kept in the sets NAME-yes and NAME-no."""
        from askback.problems.similar.finding import Options
        from askback.problems.similar.review import Review

        options = Options(thorough=thorough, neural=neural, encoder=encoder, replace=replace)
        return Review(self.store, name, options).begin(subset, yes, no, within)

    @steady
    def evaluate(
        self,
        result: Any = None,
        reference: Any = None,
        *,
        kind: str | None = None,
        column: str | None = None,
        measures: str | Iterable[str] = (),
        within: SubsetLike = None,
        topics: Topics | None = None,
        judgments: Judgments | None = None,
        models: str | Iterable[str] = (),
        depth: int = 1000,
        fields: str | Iterable[str] = "title",
        runs: str | os.PathLike[str] | None = None,
        replace: bool = False,
        encoder: str | None = None,
    ) -> Any:
        """The `Scores` of any result against a reference: a subset, a field, a file or plain values.

        Given topics and judgments instead, an `Evaluation` of ranking models, each tested against the first.
        """
        from askback.problems.evaluate.scoring import ModelOptions, evaluate

        result = result if topics is None else topics
        reference = reference if judgments is None else judgments
        options = ModelOptions(models, depth, fields, runs, replace, encoder)
        return evaluate(self.store, result, reference, kind, column, measures, within, options)

    def solve(self, problem: str, **options: Any) -> Any:
        """The result of a problem such as `D | @picked | X | err | R`. See `askback.Problem`."""
        from askback.problem import Problem

        return Problem.parse(self, problem).solve(**options)

    @reported
    @steady
    def describe(
        self,
        subset: SubsetLike = None,
        *,
        by: str | None = None,
        within: SubsetLike = None,
        goal: str = "label",
        terms: int | None = None,
        recall: float | None = None,
        using: str | Iterable[str] | None = None,
        method: str = "best",
        keep: str | Iterable[str] = (),
        ban: str | Iterable[str] = (),
        no_not: bool = False,
        allow_not: bool = False,
        examples: bool = False,
        from_: str | Query | None = None,
        save: str | None = None,
        report: str | os.PathLike[str] | None = None,
        replace: bool = False,
    ) -> Any:
        """The short query that finds `subset`, as a `Description`.

        With `by`, a dict with one for each value of that field. `docs/describe.md` explains the options.
        """
        from askback.problems.describe.options import Options
        from askback.problems.describe.requests import describe, describe_by

        options = Options(goal, method, terms, recall, using, keep, ban, no_not, allow_not, examples, from_)
        if (subset is None) == (by is None) or (by is not None and save is not None):
            raise UsageError(
                "describe takes a subset, or else --by FIELD without --save", "give one of the two"
            )
        if by is not None:
            return describe_by(self.store, by, within, options)
        return describe(self.store, subset, within, options, save, replace)

    @steady
    def cluster(
        self,
        subset: SubsetLike = None,
        k: int | None = None,
        *,
        depth: int = 1,
        exact: bool = False,
        terms: int = 5,
        no_not: bool = False,
        ban: str | Iterable[str] = (),
        points: int = 0,
        save: str | bool | None = True,
        replace: bool = False,
    ) -> Clustering:
        """Groups of documents, each with the query that finds it. `docs/clusters.md` explains the options.

        `save` is a prefix for the sets' names, True for a free one, or False to write nothing.
        """
        from askback.problems.cluster.clustering import cluster
        from askback.problems.describe.options import Options

        options = Options(terms=terms, no_not=no_not, ban=ban)
        return cluster(self.store, subset, k, depth, exact, options, points, save, replace)

    @steady
    def keywords(self, subset: SubsetLike = None, limit: int = 10, *, each: bool = False) -> list[Keyword]:
        """What a document is about, or what sets a subset apart. With `each`, every document gets its own."""
        from askback.problems.keywords import keywords

        return keywords(self.store, subset, limit, each)

    @steady
    def summarize(self, subset: SubsetLike = None, sentences: int = 3, *, each: bool = False) -> list[Extract]:
        """The sentences that best stand for the documents. With `each`, every document gets its own."""
        from askback.problems.summarize import summarize

        return summarize(self.store, subset, sentences, each)

    @steady
    def explain(
        self,
        query: str | Query,
        against: SubsetLike = None,
        document: str | int | None = None,
        dialect: str | None = None,
        *,
        earlier: Mapping[int, Query] | None = None,
    ) -> Explanation:
        """Each clause with its hits; what it finds and loses of `against`; why `document` matches or not."""
        from askback.problems.explain import explain

        return explain(self.store, query, against, document, dialect, earlier)

    @steady
    def translate(
        self,
        query: str | Query,
        from_: str = "askback",
        to: str = "pubmed",
        *,
        earlier: Mapping[int, Query] | None = None,
    ) -> Translation:
        """The query in another dialect, with notes on what cannot be carried over."""
        from askback.problems.translate import translate

        return translate(self.store, query, from_, to, earlier)

    @steady
    def simplify(
        self,
        query: str | Query,
        form: str | None = None,
        dialect: str | None = None,
        *,
        earlier: Mapping[int, Query] | None = None,
    ) -> Simplified:
        """A shorter query with the same hits or, with `form`, its "cnf" or "dnf"."""
        from askback.problems.logic import simplify

        return simplify(self.store, query, form, dialect, earlier)

    @steady
    def compare(
        self,
        first: str | Query,
        second: str | Query,
        dialect: str | None = None,
        *,
        earlier: Mapping[int, Query] | None = None,
    ) -> Comparison:
        """Whether one query equals or implies the other, in logic and on this corpus."""
        from askback.problems.logic import compare

        return compare(self.store, first, second, dialect, earlier)

    def analyze(
        self,
        subset: SubsetLike = None,
        *,
        model: str | None = None,
        workers: int | None = None,
        scheduler: Any = None,
    ) -> AnalyzeResult:
        """Add sentences, mentions, frames, ellipses and relations to the documents that lack them."""
        from askback.problems.analyze.run import analyze

        return analyze(self.store, subset, model, workers, scheduler=scheduler)

    @steady
    def parse(
        self,
        text: str | None = None,
        *,
        subset: SubsetLike = None,
        save: bool = False,
        model: str | None = None,
    ) -> Parse:
        """The dependency trees of a text or of a subset. `save` keeps a subset's on its sentences."""
        from askback.problems.parse import parse

        return parse(self.store, text, subset, save, model)

    @steady
    def frames(
        self,
        text: str | None = None,
        *,
        subset: SubsetLike = None,
        limit: int | None = None,
        model: str | None = None,
    ) -> Frames:
        """The frames of a text or else the commonest of the documents, all or those like `[pollution, ?]`."""
        from askback.problems.frames import frames

        return frames(self.store, text, subset, limit, model)

    def ellipses(
        self, text: str, span: tuple[int, int] | None = None, *, model: str | None = None
    ) -> list[Coordination]:
        """The coordinations in `text` that leave words out; with `span`, the one between those offsets."""
        from askback.problems.ellipses import ellipses

        return ellipses(self.store, text, span, model)

    @steady
    def entities(
        self,
        subset: SubsetLike = None,
        learn: GoldFile | None = None,
        *,
        evaluate: GoldFile | None = None,
        save: bool = False,
        replace: bool = False,
        forget: bool = False,
        match: str | None = None,
        kind: str | None = None,
        all_kinds: bool = False,
        ellipses: bool = False,
        model: str | None = None,
    ) -> Entities:
        """The `mentions` of entities. Offsets count over the title, one space and the text.

        `learn` and `evaluate` are gold files, PubTator or BioC. Only `save` and `forget` write.
        """
        from askback.problems.entities import Phases, entities

        phases = Phases(learn, evaluate, save, replace, forget, model)
        return entities(self.store, subset, phases, match, kind, all_kinds, ellipses)

    @steady
    def relations(
        self,
        subset: SubsetLike = None,
        learn: GoldFile | None = None,
        *,
        evaluate: GoldFile | None = None,
        save: bool = False,
        replace: bool = False,
        forget: bool = False,
        predicate: str | None = None,
        entity: str | None = None,
        confidence: float = 0.0,
        model: str | None = None,
    ) -> Relations:
        """How entities are related, with the sentences as evidence. Learns and scores as `entities` does."""
        from askback.problems.entities import Phases
        from askback.problems.relations.phases import Wanted, relations

        phases = Phases(learn, evaluate, save, replace, forget, model)
        return relations(self.store, subset, phases, Wanted(predicate, entity, confidence))

    @steady
    def ask(
        self,
        question: str,
        *,
        within: SubsetLike = None,
        confidence: float | None = None,
        neural: bool | None = None,
        reader: str | None = None,
        reranker: str | None = None,
        checker: str | None = None,
        explain: bool = False,
    ) -> Answer:
        """A short `answer` with its `sentence` and `document`, or None where none is as sure as `confidence`.

        The neural extra is used where it is installed, unless `neural` is False.
        """
        from askback.problems.answer.asking import Options, ask
        from askback.problems.answer.from_reader import Models

        options = Options(confidence, neural, Models(reader, reranker, checker), explain)
        return ask(self.store, question, within, options)

    def learn_questions(
        self,
        learn: GoldFile | None = None,
        *,
        evaluate: GoldFile | None = None,
        save: bool = False,
        replace: bool = False,
        forget: bool = False,
    ) -> Taught:
        """Learn classes and answer patterns from a file of questions. With `save`, `ask` uses them."""
        from askback.problems.answer.teaching import teach

        return teach(self.store, learn, evaluate, save, replace, forget)

    @steady
    def classify(
        self,
        subset: SubsetLike = None,
        learn: SubsetLike = None,
        *,
        by: str | Iterable[str] | None = None,
        profile: str | None = None,
        method: str | None = None,
        using: str | Iterable[str] | None = None,
        many: bool | None = None,
        flat: bool = False,
        encoder: str | None = None,
        sure: float | None = None,
        evaluate: bool = False,
        save: str | None = None,
        tag: str | None = None,
        sets: str | None = None,
        review: str | None = None,
        replace: bool = False,
    ) -> Classification:
        """Give `subset` the classes of the documents in `learn`, or of a saved `profile`.

        Only `save`, `tag`, `sets` and `review` write. `docs/classify.md` explains the options.
        """
        from askback.problems.classify.options import Outputs, Recipe
        from askback.problems.classify.request import classify

        recipe = Recipe.of(by, method, using, many, flat, encoder)
        outputs = Outputs(save, tag, sets, review, replace)
        return classify(self.store, subset, learn, profile, recipe, sure, evaluate, outputs)

    @steady
    def profiles(self) -> list[ProfileInfo]:
        from askback.problems.classify.catalogue import all_profiles

        return all_profiles(self.store)

    @steady
    def profile(self, name: str, limit: int = 10) -> list[ClassTerms]:
        """The strongest terms for and against each class of a saved profile."""
        from askback.problems.classify.catalogue import profile_terms

        return profile_terms(self.store, name, limit)

    def delete_profile(self, name: str) -> None:
        from askback.problems.classify.catalogue import delete_profile

        delete_profile(self.store, name)

    @steady
    def routes(self) -> list[Route]:
        """The queries and profiles that `load` applies to new documents."""
        from askback.problems.routing.routes import all_routes

        return all_routes(self.store)

    def add_route(
        self,
        name: str,
        query: str | Query | None = None,
        *,
        profile: str | None = None,
        label: str | None = None,
        confidence: float | None = None,
        into: str | None = None,
        replace: bool = False,
    ) -> Route:
        """`label` is one class of the `profile`. Matches are added to the set `into`."""
        from askback.problems.routing.results import Route
        from askback.problems.routing.routes import add_route

        return add_route(self.store, Route(name, None, profile, label, confidence, into), query, replace)

    def remove_route(self, name: str) -> None:
        from askback.problems.routing.routes import remove_route

        remove_route(self.store, name)

    @steady
    def try_routes(self, subset: SubsetLike) -> Routed:
        """What the routes find among stored documents. Nothing is written."""
        from askback.problems.routing.dispatch import try_routes

        return try_routes(self.store, subset)

    @steady
    def info(self) -> Info:
        from askback.problems.info import info

        return info(self.store)

    @steady
    def export(
        self,
        subset: SubsetLike,
        file: str | os.PathLike[str],
        *,
        format: str | None = None,
        replace: bool = False,
    ) -> Exported:
        """Write documents, their ids or their graph to a file, in the format that its name tells."""
        from askback.problems.export import export

        return export(self.store, subset, user_path(file), format, replace)

    @steady
    def to_pandas(self, subset: SubsetLike = None) -> Any:
        """A data frame with a row for each document."""
        from askback.problems.export import to_pandas

        return to_pandas(self.store, subset)

    @steady
    def to_networkx(self, subset: SubsetLike = None) -> Any:
        """The documents with their entities and sets, as a networkx graph."""
        from askback.problems.export import to_networkx

        return to_networkx(self.store, subset)

    @steady
    def to_py2neo(self, subset: SubsetLike = None) -> Any:
        """The same graph as a py2neo subgraph. Needs the `py2neo` extra."""
        from askback.problems.export import to_py2neo

        return to_py2neo(self.store, subset)

    @property
    def pubmed(self) -> PubMed:
        """`fetch` and `strategy`: the only calls that send anything to PubMed."""
        from askback.problems.pubmed import PubMed

        return PubMed(self.store)

    @property
    def views(self) -> Views:
        """What the page of `askback serve` shows: diagrams, facets, graphs and marked documents."""
        from askback.problems.views.front import Views

        return Views(self.store)

    @steady
    def sets(self) -> list[SetInfo]:
        from askback.problems.sets import all_sets

        return all_sets(self.store) if self.store.exists() else []

    @steady
    def save_set(self, name: str, subset: SubsetLike, *, replace: bool = False) -> None:
        from askback.problems.sets import save
        from askback.problems.subsets import select

        chosen = select(self.store, subset)
        save(self.store, name, chosen.weights, chosen.definition, replace)

    def rename_set(self, name: str, new: str, *, replace: bool = False) -> None:
        from askback.problems.sets import rename

        rename(self.store, name, new, replace)

    def delete_set(self, name: str) -> None:
        """Forget a set. Its documents stay."""
        from askback.problems.sets import delete

        delete(self.store, name)

    def check(self, *, repair: bool = True) -> Checked:
        """Verify all that askback derives from the documents, and put right what your own Cypher has changed."""
        from askback.problems.check.run import check

        return check(self.store, repair)

    def backup(self, file: str | os.PathLike[str], *, replace: bool = False) -> Backup:
        """Write the whole corpus to a file, with its indexes and all that your own Cypher has added."""
        from askback.problems.backup.saving import backup

        return backup(self.store, user_path(file), replace)

    def restore(self, file: str | os.PathLike[str], *, replace: bool = False) -> Backup:
        """Make this corpus what a backup holds. It may come from any server and namespace."""
        from askback.problems.backup.restoring import restore

        return restore(self.store, user_path(file), replace)

    def cypher(
        self, statement: str, parameters: Mapping[str, object] | None = None, write: bool = False
    ) -> list[Row]:
        """Run your own Cypher. One that would change the database is refused unless `write`."""
        if self.store.exists():
            self.store.state()  # a newer format is refused before it is touched
        rows = self.store.connection.run_users(statement, parameters or {}, write)
        if write and self.store.exists():
            self.store.write()
        return rows
