"""The only code that talks to Neo4j."""

from askback.store.connection import Connection, Row
from askback.store.graph import Store, Write

__all__ = ["Connection", "Row", "Store", "Write"]
