"""The shell at a terminal."""

import os
from pathlib import Path

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from askback.cli.output import echo, print_notes
from askback.credentials import without_passwords
from askback.shell.catalogue import Catalogue
from askback.shell.completion import ShellCompleter
from askback.shell.entries import is_complete
from askback.shell.highlighting import STYLE, ShellLexer
from askback.shell.interpreter import Interpreter


def converse(interpreter: Interpreter) -> None:
    store = interpreter.session.corpus.store
    catalogue = Catalogue(store)
    prompt: PromptSession[str] = PromptSession(
        [("class:prompt", "askback> ")],
        prompt_continuation="     ... ",
        multiline=True,
        history=_history(),
        lexer=ShellLexer(),
        style=STYLE,
        completer=ShellCompleter(catalogue),
        complete_while_typing=False,
        key_bindings=_keys(),
    )
    echo(f"askback on {store.connection}. Type a query, a command or Cypher; help tells more.")
    while not interpreter.finished:
        try:
            catalogue.refresh_soon()
            interpreter.run_lines(prompt.prompt().split("\n"))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def run_or_continue(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
        elif is_complete(buffer.text):
            buffer.validate_and_handle()
        else:
            buffer.cursor_position = len(buffer.text)
            buffer.insert_text("\n")

    @keys.add("escape", "enter")
    def new_line(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\n  ")  # indented, so that it carries the entry on

    return keys


class _DiscreetHistory(FileHistory):
    def store_string(self, string: str) -> None:
        super().store_string(without_passwords(string))


def _history() -> History:
    """Queries may tell what someone is working on, so only the user may read the file."""
    path = Path(os.environ.get("ASKBACK_HISTORY") or user_state_path("askback", appauthor=False) / "history")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_APPEND | os.O_RDWR, 0o600))
    except OSError as error:
        print_notes([f"history is not kept: cannot write {path}: {error.strerror}"])
        return InMemoryHistory()
    return _DiscreetHistory(path)
