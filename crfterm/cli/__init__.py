"""The command line. Each command parses, calls the library and prints; the library is imported only then."""

import io
import logging
import os
import signal
import sys
import threading
from typing import Any

import click

from crfterm.cli.bilingual import bilingual, paraphrases
from crfterm.cli.check import check
from crfterm.cli.compare import compare
from crfterm.cli.condense import condense
from crfterm.cli.convert import convert
from crfterm.cli.domains import domains
from crfterm.cli.evaluate import evaluate
from crfterm.cli.extract import extract
from crfterm.cli.inspect import inspect
from crfterm.cli.reproduce import reproduce
from crfterm.cli.tag import tag
from crfterm.cli.train import train
from crfterm.cli.trials import ablate, tune
from crfterm.errors import CrftermError
from crfterm.version import VERSION
from crfterm.workers import tune_process


class _Program(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        tune_process()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("warning: %(message)s"))
        logging.getLogger("crfterm").handlers = [handler]
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that temporary files are removed
        sys.unraisablehook = _stop_again
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except CrftermError as error:
            click.echo(f"error: {error}", err=True)
            ctx.exit(2)
        except BrokenPipeError:  # the reader has had enough, as `head` does
            _drop_output()
        except OSError as error:
            click.echo(f"error: {error.filename or 'standard output'}: {error.strerror}", err=True)
            _drop_output()
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(130)


def _stop_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that arrives during a `__del__`, and the run would go on."""
    if lost.exc_type in (KeyboardInterrupt, SystemExit):
        threading.Timer(
            0.05, signal.raise_signal, [signal.SIGTERM if lost.exc_type is SystemExit else signal.SIGINT]
        ).start()
    else:
        sys.__unraisablehook__(lost)


def _drop_output() -> None:
    """Keep Python from trying again, and complaining, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="crfterm")
def main() -> None:
    """Find technical terms: list them, mark them in text, and train and score CRF taggers.

    \b
    To try it on the sample text:
      crfterm extract sample:train --top 20
      crfterm tag sample:test
    """


for _command in (
    extract,
    tag,
    convert,
    domains,
    condense,
    bilingual,
    paraphrases,
    train,
    evaluate,
    check,
    inspect,
    reproduce,
    tune,
    ablate,
    compare,
):
    main.add_command(_command)
