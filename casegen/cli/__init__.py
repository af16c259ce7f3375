"""The `casegen` command."""

import atexit
import gc
import io
import sys
from functools import partial
from typing import Any

import click

from casegen.cli.build import build
from casegen.cli.check import check
from casegen.cli.compare import compare
from casegen.cli.controls import controls
from casegen.cli.draft import draft
from casegen.cli.explain import explain
from casegen.cli.export import export
from casegen.cli.hunt import hunt
from casegen.cli.lsp import lsp
from casegen.cli.new import builtin, new
from casegen.cli.output.progress import print_error
from casegen.cli.preview import preview
from casegen.cli.read import read
from casegen.cli.review import review
from casegen.cli.run import run
from casegen.cli.score import score
from casegen.core.errors import CasegenError

atexit.register(gc.freeze)  # the last collection would only free memory that is about to be given back


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # Chinese must get through a pipe in any locale
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        ctx.call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
        gc.set_threshold(200_000, 50)  # commands make millions of small values that stay in use
        try:
            return super().invoke(ctx)
        except CasegenError as error:
            print_error(error)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="casegen")
def main() -> None:
    """Generate test suites for legal-judgment models."""


for command in (
    build,
    new,
    builtin,
    check,
    preview,
    lsp,
    read,
    score,
    explain,
    compare,
    controls,
    run,
    hunt,
    draft,
    export,
    review,
):
    main.add_command(command)
