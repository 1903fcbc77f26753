import click
from click.shell_completion import get_completion_class

from askback.cli.session import Session, with_session


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@with_session
def completion(session: Session, shell: str) -> None:
    """Print the script that lets your shell complete commands.

    \b
      eval "$(askback completion bash)"     in ~/.bashrc
      eval "$(askback completion zsh)"      in ~/.zshrc, after compinit
      askback completion fish | source      in ~/.config/fish/config.fish
    """
    completer = get_completion_class(shell)
    assert completer
    script = completer(click.get_current_context().find_root().command, {}, "askback", "_ASKBACK_COMPLETE")
    session.show({"script": script.source()}, "{script}".format_map)
