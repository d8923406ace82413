"""`python -m tools.build`."""

from contextlib import suppress
from pathlib import Path

import click

from .library import build_in_place, targets_here
from .sdk import SDK_PLATFORMS, build_sdk
from .site import build_site, server_of
from .targets import PLATFORMS
from .wheels import build_wheels


@click.group()
def main() -> None:
    """Compile the kernel, with tools from PyPI alone."""


@main.command()
@click.option("--checked", is_flag=True, help="Check every index into an array, which is slower.")
def library(checked: bool) -> None:
    """Build the library that this checkout runs."""
    build_in_place(targets_here()[:1], checked=checked)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--platform", "platforms", type=click.Choice(PLATFORMS), multiple=True, help="Default: all."
)
def wheels(folder: Path, platforms: tuple[str, ...]) -> None:
    """Make a wheel for each platform in DIR."""
    for path in build_wheels(folder, platforms or list(PLATFORMS)):
        click.echo(path)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--serve", is_flag=True, help="Then serve it to this machine, until Ctrl-C.")
@click.option("--port", type=click.IntRange(0, 65535), default=8052, show_default=True)
def site(folder: Path, serve: bool, port: int) -> None:
    """Make the web app in DIR, as static files. It needs Node too."""
    build_site(folder)
    if not serve:
        click.echo(folder / "index.html")
        return
    try:
        server = server_of(folder, port)
    except OSError as error:
        raise click.ClickException(f"cannot serve on port {port}: {error.strerror}") from None
    with server, suppress(KeyboardInterrupt):
        click.echo(f"http://127.0.0.1:{server.server_port}/")
        server.serve_forever()


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--platform",
    "platforms",
    type=click.Choice(SDK_PLATFORMS),
    multiple=True,
    help="For the C library.  [default: all]",
)
@click.option("--checked", is_flag=True, help="Check every index into an array, which is slower.")
def sdk(folder: Path, platforms: tuple[str, ...], checked: bool) -> None:
    """Make an npm package in DIR/js, and a C header and libraries in DIR/c."""
    build_sdk(folder, platforms or list(SDK_PLATFORMS), checked=checked)
    click.echo(f"{folder / 'js'}\n{folder / 'c'}")


main()
