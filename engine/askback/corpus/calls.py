"""What the parts of `Corpus` share."""

from typing import Any

from askback.store import Store

# A query (a str always is one), a Path to ids or documents, a list of ids, or a dict of id to weight.
SubsetLike = Any


class Calls:
    store: Store
