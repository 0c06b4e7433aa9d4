"""Options that several commands share."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from crfterm.errors import CrftermError, quote
from crfterm.formats import INPUT_FORMATS, LIST_FORMATS

if TYPE_CHECKING:
    from crfterm.formats.reading import Corpus
    from crfterm.tagger import Tagger

F = TypeVar("F", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _overrides(ctx: click.Context, param: click.Parameter, settings: Sequence[str]) -> dict[str, str]:
    if any("=" not in setting for setting in settings):
        raise click.BadParameter("write KEY=VALUE, as in training.c2=3")
    given = {key.strip(): value.strip() for key, _, value in (setting.partition("=") for setting in settings)}
    return {**ctx.meta.get("crfpp", {}), **given}


def _as_crf_learn(ctx: click.Context, param: click.Parameter, value: Any) -> None:
    """crf_learn's options stand for settings, and are read before --set."""
    if param.name == "algorithm" and value == "MIRA":
        raise click.BadParameter("CRFsuite cannot train by MIRA. The nearest is --set training.algorithm=pa.")
    given = ctx.meta.setdefault("crf_learn", {})
    given[param.name] = value
    settings = ctx.meta["crfpp"] = {"training.min_count": str(given["freq"])} if given.get("freq") else {}
    if given.get("cost") or given.get("algorithm"):
        cost = given.get("cost") or 1
        c1, c2 = (1 / cost, 0) if given.get("algorithm") == "CRF-L1" else (0, 0.5 / cost)
        settings |= {"training.c1": str(c1), "training.c2": str(c2)}


def _crf_learn_option(*names: str, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*names, callback=_as_crf_learn, expose_value=False, is_eager=True, **settings)


def _data_folder(ctx: click.Context, param: click.Parameter, folder: str | None) -> None:
    if folder is not None:  # through the environment, which worker processes inherit
        before = os.environ.get("CRFTERM_DATA", "")
        os.environ["CRFTERM_DATA"] = folder
        ctx.call_on_close(lambda: os.environ.update(CRFTERM_DATA=before))


data = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    callback=_data_folder,
    expose_value=False,
    help="Read named corpora, such as scicn:train, from this folder, and download none.",
)
reading = together(
    click.option(
        "--from",
        "format",
        type=click.Choice(INPUT_FORMATS),
        help="The input's format, if not as detected. bio is columns with tags, and tokens is columns without.",
    ),
    click.option("--encoding", metavar="NAME", help="The input's encoding, if not as detected."),
    click.option("--language", metavar="CODE", help="The input's language (zh, en, fr, …), if not as detected."),
    click.option(
        "--tag-names",
        metavar="O,B-X,…",
        default="",
        callback=lambda ctx, param, names: re.findall(r"[^][\s,'\"]+", names),
        help="For Hugging Face's format: the tags that its numbers stand for.",
    ),
    click.option("--text-key", metavar="KEY", default="text", help="In JSONL, the key that holds the text."),
    data,
)
parallel = together(
    click.option("--alignments", metavar="FILE", help="Use these word alignments, in Pharaoh's format."),
    click.option("--encoding", metavar="NAME", help="The input's encoding, if not as detected."),
)
READING = ("format", "encoding", "language", "tag_names", "text_key")
"""The names under which a command gets the `reading` options."""
feature_set = together(
    click.option(
        "--features",
        metavar="NAME|FILE",
        help="A shipped set (zh, en, portable, …), a YAML file or CRF++ templates. By default, the language's.",
    ),
    click.option(
        "--set",
        "overrides",
        metavar="KEY=VALUE",
        multiple=True,
        callback=_overrides,
        help="Change a key of the feature set, as in training.c2=3. May be repeated.",
    ),
    _crf_learn_option("-c", "--cost", metavar="C", type=click.FloatRange(1e-6, 1e12), help="As in crf_learn."),
    _crf_learn_option("-f", "--freq", metavar="N", type=click.IntRange(1), help="As in crf_learn."),
    _crf_learn_option(
        "-a", "--algorithm", type=click.Choice(["CRF", "CRF-L2", "CRF-L1", "MIRA"]), help="As in crf_learn."
    ),
)
decoding = together(
    click.option("--threshold", metavar="P", type=float, help="Take the spans that are at least this likely."),
    click.option("--best-path", is_flag=True, help="Take the spans of the best path, whatever the model chose."),
)
model = click.option("-m", "--model", metavar="MODEL", help="A model that `crfterm train` wrote, or `builtin`.")
jobs = click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, 256),
    default=lambda: min(os.cpu_count() or 1, 8),
    help="Train in this many processes. By default, one for each core, up to 8.",
)
workers = together(
    click.option("--jobs", metavar="N", type=click.IntRange(1, 256), default=1, help="Work in this many processes."),
    click.option("--cluster", metavar="ADDRESS", help="Work on the Dask cluster whose scheduler is there."),
)
on_error = click.option(
    "--on-error",
    type=click.Choice(["fail", "skip"]),
    default="fail",
    help="With skip, log a bad line or file and go on.",
)
metric = click.option("--metric", type=click.Choice(["span", "term"]), help="The F to go by.")
untyped = click.option("--untyped", is_flag=True, help="Ignore labels: every span is just a term.")
output = click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
concepts = click.option(
    "--concepts", is_flag=True, help="For translation tools: a concept a row, columns named by language, no scores."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
list_output = together(
    click.option("--to", type=click.Choice(LIST_FORMATS), help="By default as the output's extension says, or TSV."),
    concepts,
    as_json,
    output,
)


def corpus(paths: Sequence[str], how: dict[str, Any], *, annotated: bool | None = False) -> "Corpus":
    """Read paths, or standard input if there are none, as the `reading` options say."""
    from crfterm.formats.reading import read

    return read(inputs(paths), annotated=annotated, **how)


def inputs(paths: Sequence[str]) -> Sequence[str]:
    if not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError("give a file or a folder, or pipe text in")
    return paths or ["-"]


def list_format(to: str | None, as_json: bool, output: str | None, formats: Sequence[str] = LIST_FORMATS) -> str:
    from crfterm.formats.lists.writing import format_for

    if as_json and to not in (None, "json"):
        raise click.UsageError("give --json or --to, not both")
    return to or ("json" if as_json else format_for(output, formats))


def any_format(how: dict[str, Any]) -> dict[str, Any]:
    """The `reading` options for a second input, to which --from does not apply."""
    return {**how, "format": None}


def feature_files(features: str | None, overrides: dict[str, Any]) -> list[os.PathLike[str]]:
    """The files that a feature set reads, which no output may replace."""
    from crfterm.templates.loading import load

    # With no --features, only --set can name a file, and it does so in any set that has the columns it mentions.
    paths = []
    for name in [features] if features else ["zh", "en"] * bool(overrides):
        with suppress(CrftermError):  # reported when the set is loaded in earnest
            paths += [path for path in load(name, overrides).paths if path.exists()]
    return files(*map(str, paths))


def files(*paths: str | None) -> list[os.PathLike[str]]:
    """The files that these paths stand for."""
    from crfterm.formats.files import sources

    return [source.path for path in paths if path for source in sources(path) if source.path]


@dataclass(frozen=True)
class TermLists:
    """How the command's term lists are to be read."""

    column: str | None
    sheet: str | None
    encoding: str | None

    def read(self, paths: Sequence[str], *languages: str, **how: bool) -> list[str]:
        """The terms in any of the languages. Says what it read, since a wrong column would otherwise go unseen."""
        from crfterm.formats.lists.glossary import read_terms

        terms = []
        for path in paths:
            own: dict[str, None] = {}
            errors = []
            for language in languages:
                try:
                    own |= dict.fromkeys(
                        read_terms(path, self.column, self.sheet, language, encoding=self.encoding, **how)
                    )
                except CrftermError as error:  # a termbase need not have every language of a mixed folder
                    errors.append(error)
            if not own:
                raise errors[0]
            click.echo(
                f"{path}: {len(own)} terms, from {quote(next(iter(own)))} to {quote(next(reversed(own)))}", err=True
            )
            terms += list(own)
        decisions = self.decisions(paths) if len(paths) > 1 and not how.get("rejected") else {}
        return [term for term in terms if decisions.get(term, True)]

    def decisions(self, paths: Sequence[str]) -> dict[str, bool]:
        from crfterm.formats.lists.glossary import read_decisions

        each = (read_decisions(path, self.column, self.sheet, encoding=self.encoding) for path in paths)
        return {term: accepted for own in each for term, accepted in own.items()}

    def decided(self, paths: Sequence[str]) -> list[dict[str, Any]]:
        """The rows that have a decision. Of two on one term, the later file's stands."""
        from crfterm.formats.lists.glossary import decided_rows

        rows = (row for path in paths for row in decided_rows(path, self.column, self.sheet, self.encoding))
        return list({(row["term"], row.get("language")): row for row in rows}.values())


def term_lists(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command its options as `lists`."""

    @click.option("--column", metavar="NAME", help="In a term list with several columns: a header, number or letter.")
    @click.option("--sheet", metavar="NAME", help="In a term list that is a workbook: a sheet's name or number.")
    @click.option("--list-encoding", metavar="NAME", help="A term list's encoding, if not as detected.")
    @wraps(command)
    def with_lists(column: str | None, sheet: str | None, list_encoding: str | None, **others: Any) -> None:
        command(lists=TermLists(column, sheet, list_encoding), **others)

    return with_lists


def tagger(path: str | None, threshold: float | None = None, best_path: bool = False) -> "Tagger":
    """Load a model, and decode as the `decoding` options say. None and `builtin` are the built-in model."""
    from crfterm.tagger import Tagger

    if best_path and threshold is not None:
        raise click.UsageError("give --threshold or --best-path, not both")
    loaded = Tagger.builtin() if path is None or (path == "builtin" and not Path(path).exists()) else Tagger.load(path)
    return loaded.with_threshold(threshold) if best_path or threshold is not None else loaded
