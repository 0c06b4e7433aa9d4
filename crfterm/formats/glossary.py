"""Term lists as text: one term a line, and anything after a TAB is ignored."""

from crfterm.errors import CrftermError
from crfterm.formats.files import PathLike, sources


def read(path: PathLike) -> list[str]:
    terms = []
    for source in sources(path):
        if source.suffix in (".csv", ".tbx", ".json", ".jsonl"):
            raise CrftermError(f"{source.name}: a glossary must be plain text with one term a line. Save it so.")
        terms += [term for line in source.text().splitlines() if (term := line.strip().split("\t")[0].strip())]
    if not terms:
        raise CrftermError(f"{path}: the glossary has no terms")
    return terms
