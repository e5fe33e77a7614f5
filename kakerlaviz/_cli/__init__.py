"""The `kakerlaviz` command. Each part imports Jupyter only when it runs, so --help is quick."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from kakerlaviz._core import course

# Not ~/kakerlaviz, which is where a clone of the project would be.
_HOME = "~/kakerlaviz-notebooks"
_SOURCES = "A folder or URL with Pyodide's compiled packages, or 'pypi'. Default: their makers."

Folder = Annotated[Path | None, typer.Option(help=f"Where your work is kept. Default: {_HOME}")]
Port = Annotated[
    int | None, typer.Option(min=1, max=65_535, metavar="NUMBER", help="Default: a free one.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address to open.")]

command = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@command.callback(invoke_without_command=True)
def notebooks(
    context: typer.Context,
    folder: Folder = None,
    port: Port = None,
    no_browser: NoBrowser = False,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Learn, play and explore Kakerlaken Duell and Kakerlaloop.

    With no command, copy the notebooks to your folder and open them in JupyterLab.
    Your edits are never overwritten.
    """
    if show_version:
        typer.echo(f"kakerlaviz {version('kakerlaviz')}")
        raise typer.Exit
    if name := context.invoked_subcommand:
        if folder or port or no_browser:
            context.fail(f"Put options after the command: kakerlaviz {name} [OPTIONS].")
        return
    from kakerlaviz._cli import lab

    with _plain_errors():
        place = _stocked(folder)
    lab.serve(place, _server_options("ServerApp", port, no_browser))


@command.command()
def app(folder: Folder = None, port: Port = None, no_browser: NoBrowser = False) -> None:
    """Open the games with no code in sight."""
    from kakerlaviz._cli import app_server

    with _plain_errors():
        place = _made(folder)
    app_server.serve(place, _server_options("Voila", port, no_browser))


@command.command("export")
def run_export(
    context: typer.Context,
    folder: Folder = None,
    students: Annotated[
        bool, typer.Option("--students", help="Worksheets with no answers, in a folder apart.")
    ] = False,
    key: Annotated[bool, typer.Option("--key", help="The answer key and the assignments.")] = False,
) -> None:
    """Write the notebooks as HTML hand-outs."""
    from kakerlaviz._cli import export

    if students and key:
        context.fail("Choose --students or --key, not both.")
    with _plain_errors():
        place = _stocked(folder)
        for news in [export.export_key(place)] if key else export.export(place, students=students):
            typer.echo(news)


@command.command()
def site(
    context: typer.Context,
    folder: Annotated[Path, typer.Option(help="A new or empty folder, or an earlier site.")],
    packages: Annotated[str | None, typer.Option(metavar="SOURCE", help=_SOURCES)] = None,
    serve: Annotated[bool, typer.Option("--serve", help="Then show it on this machine.")] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Build static files with which any web host offers the games and notebooks."""
    import webbrowser

    from kakerlaviz._site.build import Preview, build

    if not serve and (port or no_browser):
        context.fail("--port and --no-browser go with --serve.")
    place = folder.expanduser().resolve()
    with _plain_errors():
        server = Preview(place, port or 0) if serve else None  # first, as the port may be taken
        build(place, packages, typer.echo)
    typer.echo(f"The site is in {place}")
    if server:
        typer.echo(f"It is served at {server.url} until you press Ctrl+C.")
        if not no_browser:
            webbrowser.open(server.url)
        with server, suppress(KeyboardInterrupt):
            server.serve_forever()


@command.command("doctor")
def run_doctor() -> None:
    """Say why boards do not show, and how to mend it."""
    from kakerlaviz._cli.doctor import examine

    raise typer.Exit(0 if examine(typer.echo) else 1)


def _server_options(server: str, port: int | None, no_browser: bool) -> list[str]:
    """A port that was asked for is never swapped for another in silence."""
    options = [f"--{server}.port={port}", f"--{server}.port_retries=0"] if port else []
    return [*options, "--no-browser"] if no_browser else options


def _made(folder: Path | None) -> Path:
    place = (folder or Path(_HOME)).expanduser().resolve()
    try:
        place.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"Cannot use {place} as a folder: {error.strerror}.") from error
    return place


def _stocked(folder: Path | None) -> Path:
    place = _made(folder)
    for news in course.deliver(place):
        typer.echo(news)
    return place


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from error


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe cannot spell every folder's name
        sys.stdout.reconfigure(errors="replace")
    command(prog_name="kakerlaviz")
