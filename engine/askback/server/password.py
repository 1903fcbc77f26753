"""The random password of a new database."""

import hashlib
import secrets

from askback.server.bolt import USER
from askback.server.folder import Folder, write_private

HASH_ROUNDS = 1024


def ensure_password(folder: Folder) -> None:
    """Neo4j takes its first password from `auth.ini`, when it makes the system database."""
    if not (folder.data / "databases" / "system").exists():
        # Hexadecimal, so that it is safe in a shell and never looks like an option.
        password = secrets.token_hex(20)
        write_private(folder.password, f"{password}\n")
        initial_users = folder.data / "dbms" / "auth.ini"
        initial_users.parent.mkdir(parents=True, exist_ok=True)
        write_private(initial_users, f"{USER}:{_credential(password)}:\n")
    folder.read_password()
    folder.password.chmod(0o600)  # A copy or an archive may have lost the mode.


def _credential(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` writes, without the seconds that its JVM takes."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"SHA-256,{digest.hex()},{salt.hex()},{HASH_ROUNDS}"
