"""Why a server did not start, from what it printed."""

import re

from askback.errors import ServerError
from askback.server.folder import Folder

REASON_LENGTH = 300
COMPLAINT_PREFIXES = (
    r".* ERROR +",
    r"Exception in thread \S+ [\w.$]+: ",
    r"Error occurred during .*\n",
    r"(?=Invalid|Unrecognized|Error)",
)


def lost_its_port(folder: Folder) -> bool:
    return bool(re.search("already in use|BindException", _output(folder)))


def crashed(folder: Folder) -> bool:
    return bool(re.search("A fatal error has been detected|shared archive", _output(folder)))


def explain_exit(folder: Folder) -> ServerError:
    output = _output(folder)
    if re.search("FileLockException|Another process may be using", output):
        return ServerError(
            f"another Neo4j is using the files in {folder.data}",
            "stop it; it may run under another user, in a container or on another machine",
        )
    if re.search(
        r"setting|configuration|heap|VM option|Unrecognized option", reason := _reason(output), re.I
    ):
        fix = f"correct {folder.settings}"
    else:
        fix = f"see {folder.console_log}"
    return ServerError(f"Neo4j did not start in {folder.path}: {reason}", fix)


def _output(folder: Folder) -> str:
    return folder.console_log.read_text("utf-8", "replace")


def _reason(output: str) -> str:
    """The deepest cause in a stack trace, or else the first complaint."""
    causes = re.findall(r"^Caused by: (?:[\w.$]+: )?(.+)", output, re.MULTILINE)
    complaints = re.findall(f"^(?:{'|'.join(COMPLAINT_PREFIXES)})(.+)", output, re.MULTILINE)
    reasons = [*reversed(causes), *complaints, "it ended without saying why; it may have been killed"]
    return str(reasons[0]).strip()[:REASON_LENGTH]
