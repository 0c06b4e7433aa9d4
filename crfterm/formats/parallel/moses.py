"""What aligners and Moses write: Pharaoh alignments and phrase tables."""

import re
from collections.abc import Iterator

from crfterm.errors import CrftermError, quote
from crfterm.formats.files import LINE_END
from crfterm.formats.parallel.pairs import Phrase

_NUMBER = r"\d[\d.]*(?:e[-+]?\d+)?"
_LINK = re.compile(r"(\d+)[-p?](\d+)")


def looks_like_table(text: str) -> bool:
    return re.match(rf"\s*[^\n]+ \|\|\| [^\n]+? \|\|\| {_NUMBER}(?:\s|$)", text[:5000]) is not None


def table(text: str, name: str) -> Iterator[Phrase]:
    """`source ||| target ||| p(s|t) lex p(t|s) lex ||| links ||| c(t) c(s) c(s,t)`, of which the last two may lack."""
    for number, line in enumerate(LINE_END.split(text), 1):
        if line.strip():
            fields = [field.strip() for field in line.split("|||")] + [""] * 4
            try:
                scores, counts = (list(map(float, fields[n].split())) for n in (2, 4))
                direct = scores[2 if len(scores) > 2 else -1]
                yield Phrase(fields[0], fields[1], counts[2] if len(counts) > 2 else direct * (counts[1:] or [100])[0])
            except (ValueError, IndexError):
                raise CrftermError(f"{name}:{number}: {quote(line)} is not `source ||| target ||| scores`") from None


def alignments(text: str, name: str) -> list[list[tuple[int, int]]]:
    """Each line's links, as in `0-0 1-2`."""
    lines = []
    for number, line in enumerate(LINE_END.split(text.removesuffix("\n").removesuffix("\r")), 1):
        matches = list(map(_LINK.fullmatch, line.split()))
        if not all(matches):
            raise CrftermError(f"{name}:{number}: {quote(line)} is not a line of links, such as `0-0 1-2`")
        lines.append([(int(match[1]), int(match[2])) for match in matches if match])
    return lines
