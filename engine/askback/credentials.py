"""Keeps passwords and keys out of what is shown, stored, or handed to other programs."""

import os
import re

_SECRET_VARIABLES = ("ASKBACK_DB", "ASKBACK_MAVEN_MIRROR", "NCBI_API_KEY")
# Up to the last @, because people do not escape the one in their password.
_IN_ADDRESS = re.compile(r"(?i)(\b(?:neo4j|bolt)(?:\+\w{1,3})?:/{1,3}[^\s:/]{0,256}):\S{1,1024}@")


def without_passwords(text: str) -> str:
    """`neo4j://me:secret@host` becomes `neo4j://me@host`, which works with NEO4J_PASSWORD."""
    return _IN_ADDRESS.sub(r"\1@", text) if "@" in text else text


def environment_without_secrets() -> dict[str, str]:
    """For processes that outlive the command."""
    return {
        name: value
        for name, value in os.environ.items()
        if name not in _SECRET_VARIABLES and not name.startswith("NEO4J_")
    }
