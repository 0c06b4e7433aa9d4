"""PO files. Entries that are fuzzy, obsolete or untranslated are left out."""

import re

import polib

from crfterm.errors import CrftermError
from crfterm.formats.parallel.pairs import Pairs


def read(text: str, name: str) -> Pairs:
    try:
        # The line end keeps polib from taking a short text for the name of a file.
        catalogue = polib.pofile(text.replace("\0", "") + "\n", encoding="utf-8")
    except (OSError, ValueError) as error:
        line = re.search(r"line (\d+)", str(error))
        raise CrftermError(f"{name}{f':{line[1]}' if line else ''}: not a PO file, or a damaged one") from None
    pairs: list[tuple[str, str]] = []
    for entry in catalogue.translated_entries():
        forms = [entry.msgstr_plural[number] for number in sorted(entry.msgstr_plural)] or [entry.msgstr]
        pairs += zip([entry.msgid, entry.msgid_plural], forms, strict=False)
    language = re.match(r"[A-Za-z]{2,3}(?:[-_][A-Za-z]+)?\b", catalogue.metadata.get("Language", ""))
    return Pairs.of(name, ("", language[0].replace("_", "-") if language else ""), pairs)
