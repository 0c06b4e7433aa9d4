"""Markup and placeholders in the segments of a translation."""

import html
import re

from crfterm.document import Range
from crfterm.formats.documents import verbatim

PLACEHOLDER = "□"

_HAN = "\u3400-\u9fff"
_NOTHING = re.compile(
    rf"""</?(?:b|i|u|em|strong|span|a|font|g|bpt|ept|emph|link|ahelp|item)(?:\s[^<>]{{0,300}}+)?>  # only formatting
    | \ ?[(（][&_~]\w[)）] | (?<![^\s(])[&_~](?=[A-Za-z][a-z]++(?![\w;]))                # a menu's access key
    | (?<=[A-Za-z])[~&](?=[a-z]++(?!;)) | \\\ (?=[{_HAN}:`*，。（])""",
    re.VERBOSE,
)
# In reStructuredText, these roles and links show their words, and `*x*` is the name of a parameter.
_LINK = re.compile(r":(?:term|ref|doc|dfn|abbr|guilabel):`([^`<]++)(?:<[^`]*+)?`|(?<!`)`([^`<]++)(?:<[^`]*+)?`__?")
_EMPHASIS = re.compile(r"\*\*([^*\n]++)\*\*|(?<![\w*])\*(?![\w.]++\*)([^*\s][^*\n]*+)\*(?!\*)", re.ASCII)
_CODE = re.compile(
    rf"""``.{{1,300}}?`` | (?::[a-z]++){{1,2}}+:`[^`]++` | \*[\w.]++\* | {PLACEHOLDER}
    | %(?:\(\w++\)|\d++\$)?[-+\#0]?[\d.*]*+(?:ll?|z|h)?[sdifuxXcrgp@](?![a-z]{{2}}) | %\d++ | %[A-Z_]{{3,}}+%?
    | \$?\{{\{{?[^{{}}\n]{{0,60}}+\}}\}}? | \$\(\w++\) | \$[A-Za-z_]\w*+\$?
    | </?[\w:]++(?:\s[\w:-]++=[^<>]{{0,300}}+)?\s?/?>
    | (?:(?<![^\s(\["'（“])-|(?<![\w-])--)[A-Za-z][\w-]*+
    | \b[A-Za-z\d]*+_\w++(?:\(\))? | (?<![\w.])[\w.]++\(\) | \\[nrt]""",
    re.VERBOSE | re.ASCII,
)
_TOKENISED = re.compile(rf" @([-/,.])@ |(?<=[{_HAN}]) (?=[{_HAN}])")
_MENU_ITEM = re.compile(r"^([^_]*?\b[A-Z][a-z]*+)_([a-z]++\b[^_]*)$")  # Pre_ferences
_ENTITY = re.compile(r"&(?:[a-z]{2,6}|#\d{2,5}|#x[\da-fA-F]{2,4});")


def cleaned(segment: str) -> tuple[str, list[Range]]:
    """A segment on one line and without its formatting; and where in that its code and placeholders are."""
    text = _ENTITY.sub(lambda match: html.unescape(match[0]), segment)
    text = _MENU_ITEM.sub(r"\1\2", text) if len(text) < 40 else text
    text = _EMPHASIS.sub(_words, _LINK.sub(_words, _NOTHING.sub("", text)))
    text = _TOKENISED.sub(lambda match: match[1] or "", " ".join(text.split()))
    return text, verbatim.merged([*(match.span() for match in _CODE.finditer(text)), *verbatim.inline(text)])


def _words(match: re.Match[str]) -> str:
    return (match[1] or match[2]).strip()
