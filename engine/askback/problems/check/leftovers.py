"""What was derived from documents that an analyst has deleted."""

from askback.problems.batches import batched
from askback.problems.check.inspection import BATCH, Inspection, set_aside
from askback.store import Write

# The properties of sentences and mentions. Any other is an analyst's.
_KEYS = """signal sigmatics pragmatics semantics syntax field start end confidence
    ellipses expressions expansions words lemmas pos labels heads offsets""".split()


def retiring(nodes: list[str]) -> Write:
    return "check.retire", {"nodes": nodes, "keys": _KEYS}


def check_leftovers(check: Inspection) -> None:
    for kind in ("loose_sentences", "loose_relations", "loose_nodes"):
        for batch in batched(set_aside(check.rows(kind)), BATCH):
            check.found("leftovers", [name for _, name in batch])
            nodes = [node for node, _ in batch]
            deleting = "check.delete_relationships" if kind == "loose_relations" else "check.delete_nodes"
            check.fix(retiring(nodes) if kind == "loose_sentences" else (deleting, {"nodes": nodes}))
