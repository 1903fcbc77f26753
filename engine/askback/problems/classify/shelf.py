"""Saved profiles: a node for each, and one for each of its classes. All of it is plain data."""

from dataclasses import asdict

import numpy as np
import orjson
from scipy.sparse import csr_array

from askback.problems.classify.calibration import Judge
from askback.problems.classify.catalogue import check_known
from askback.problems.classify.features import Space, Weighting
from askback.problems.classify.hierarchy import Hierarchy
from askback.problems.classify.profile import Profile
from askback.store import Store, Write

_READABLE_TERMS = 50  # for a class, and as many against it
_COLUMN, _WEIGHT = "<i4", "<f4"


def saving(name: str, profile: Profile) -> list[Write]:
    weights = profile.weights
    rows = [
        {
            "name": row_name,
            "bias": bias,
            "broader": number >= len(profile.classes),
            "_number": number,
            "_columns": weights.indices[slice(*weights.indptr[number : number + 2])]
            .astype(_COLUMN)
            .tobytes(),
            "_weights": weights.data[slice(*weights.indptr[number : number + 2])].astype(_WEIGHT).tobytes(),
        }
        for number, (row_name, bias) in enumerate(
            zip([*profile.classes, *profile.hierarchy.names], profile.bias.tolist(), strict=True)
        )
    ]
    for row, read in zip(rows, profile.terms(_READABLE_TERMS), strict=False):
        terms = [*read.terms, *reversed(read.against)]
        row.update(documents=read.documents, terms=[t.text for t in terms], weights=[t.weight for t in terms])
    parts = {"space": profile.space, "hierarchy": asdict(profile.hierarchy), "judge": profile.judge}
    properties = {
        "name": name,
        "by": profile.by,
        "classes": len(profile.classes),
        "documents": len(profile.examples),
        "many": profile.judge.many,
        "method": profile.method,
        "using": profile.space.using,
        "languages": profile.languages,
        "_width": weights.shape[1],
        "_parts": orjson.dumps(parts).decode(),
        "_examples": orjson.dumps(profile.examples).decode(),
    }
    return [
        ("classify.delete", {"name": name}),
        ("classify.create", {"properties": properties, "classes": rows}),
    ]


def stored_profile(store: Store, name: str, with_examples: bool = True) -> Profile:
    check_known(store, name)
    [row] = store.read("classify.fetch", name=name, examples=with_examples)
    stored, rows = row["profile"], row["classes"]
    parts = orjson.loads(stored["_parts"])
    space = Space(**parts["space"])
    space.weightings = {kind: Weighting(**each) for kind, each in parts["space"]["weightings"].items()}
    columns = [np.frombuffer(row["_columns"], _COLUMN) for row in rows]
    values = np.concatenate([np.frombuffer(row["_weights"], _WEIGHT) for row in rows])
    ends = np.cumsum([0, *map(len, columns)])
    return Profile(
        [row["name"] for row in rows if not row["broader"]],
        stored["by"],
        stored["method"],
        stored["languages"],
        space,
        Hierarchy(**parts["hierarchy"]),
        Judge(**parts["judge"]),
        csr_array((values, np.concatenate(columns), ends), (len(rows), stored["_width"])),
        np.array([row["bias"] for row in rows], np.float32),
        orjson.loads(stored["_examples"] or "{}"),
    )
