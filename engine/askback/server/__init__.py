"""Gets, starts and stops the private Neo4j."""

from askback.server.private import Address, PrivateServer, ServerStatus

__all__ = ["Address", "PrivateServer", "ServerStatus"]
