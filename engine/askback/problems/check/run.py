"""The steps of a check, in the order in which each needs the last."""

from askback.language.model_download import MODEL
from askback.problems.check.documents import Documents
from askback.problems.check.indexes import check_indexes
from askback.problems.check.inspection import Inspection
from askback.problems.check.leftovers import check_leftovers
from askback.problems.check.names import check_entities, check_ids
from askback.problems.check.results import Checked
from askback.problems.load.refitting import remeasured
from askback.problems.load.tidying import tidy
from askback.problems.scratch import needing_room
from askback.store import Store
from askback.store.namespace import SHARED_PREFIX
from askback_cypher.escape import Statement
from askback_cypher.schema import FORMAT_VERSION, Schema


def check(store: Store, repair: bool) -> Checked:
    """A corpus in which nothing is wrong is not written to."""
    inspection = Inspection(store, repair)
    if not store.exists() and not _revive(inspection) and inspection.findings:
        return Checked(False, 0, list(inspection.findings.values()), [])
    with store.without_writers() as may_write:
        if repair and not may_write:
            inspection.repairs = False
            inspection.notes.append("this account or database takes no writes, so nothing was repaired")
        if inspection.found("marker", [] if store.value("check.locks") else ["the lock"]):
            inspection.fix(("check.make_lock", {}))
    with (
        needing_room("the documents' places"),
        store.writing() if inspection.repairs else store.without_writers(),
    ):
        _inspect(inspection)
        documents = store.value("documents.count")
    findings = list(inspection.findings.values())
    return Checked(all(finding.repaired for finding in findings), documents, findings, inspection.notes)


def _inspect(check: Inspection) -> None:
    store = check.store
    state = store.state()
    if state.get("relinking"):
        check.found("vocabulary", [state["relinking"]], repairable=False)
    elif check.found(
        "unfinished", ["load, analyze or remove"] if state.get("untidy") and not check.has_written else []
    ):
        check.has_written = check.repairs
    check_ids(check)
    searchable = check_indexes(check)
    check_entities(check)
    documents = Documents(check)
    documents.check_all()
    check_leftovers(check)
    fields, listed = documents.fields - {"id", "title", "text"}, state.get("fields")
    if check.found("fields", sorted(fields.symmetric_difference(listed or ()))) or listed is None:
        check.fix(fields=sorted(fields))
    if searchable and not state.get("relinking"):
        _check_descriptions(check)
    if check.has_written and searchable:
        store.write(("check.keep_entities", {}))
        tidy(store)


def _check_descriptions(check: Inspection) -> None:
    for row in check.store.read("check.figures"):
        stored = row.pop("figures")
        write = remeasured(check.store, **row)
        if any(not _is_near(stored[name], write[1][name]) for name in stored):
            check.found("descriptions", [row["name"]])
            check.fix(write)


def _is_near(stored: object, due: object) -> bool:
    return abs(stored - due) < 1e-9 if isinstance(stored, float) and isinstance(due, float) else stored == due


def _revive(check: Inspection) -> bool:
    """Make the corpus's own node again, where its documents and their constraint are still there."""
    store, connection = check.store, check.store.connection
    if connection.server and not connection.server.exists():
        return False
    indexes = connection.read(Statement(Schema().statement("corpus.labels_with_indexes"), {}))
    for schema in map(Schema, [store.namespace] if store.namespace else ["", SHARED_PREFIX]):

        def value(name: str, schema: Schema = schema) -> object:
            [row] = connection.read(Statement(schema.statement(name), {}))
            return next(iter(row.values()))

        if any(row["name"] == f"{schema.prefix}askback_document_id" for row in indexes) and value(
            "documents.count"
        ):
            check.found("marker", ["the corpus's node"])
            if check.repairs:
                state = {"analysis_model": MODEL} if value("check.any_analysed") else {}
                values = {"format": FORMAT_VERSION, "state": state}
                connection.write([Statement(schema.statement("corpus.create"), values)], repeatable=True)
            return check.repairs
    return False
