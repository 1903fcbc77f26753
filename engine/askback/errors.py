"""Errors by the part of the work that failed."""

from askback_grammar.errors import Error, QueryError

__all__ = [
    "ClusterError",
    "Error",
    "FileError",
    "LoadConflict",
    "QueryError",
    "ServerError",
    "StoreError",
    "UsageError",
]


class ClusterError(Error):
    """A Dask cluster could not be reached, or cannot do the work."""


class FileError(Error):
    """A file that cannot be read or written."""


class LoadConflict(Error):
    """A load that would overwrite different data. Nothing was written."""


class ServerError(Error):
    """The private Neo4j could not be fetched, started or stopped."""


class StoreError(Error):
    """Neo4j could not be reached, or refused the work."""


class UsageError(Error):
    """A subset, name or option that cannot be used as given."""
