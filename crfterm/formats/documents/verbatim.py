"""Code, formulas, markup and addresses, as far as they can be told from the text alone."""

import re
from collections.abc import Iterable, Iterator

from crfterm.document import Document, Range

_HAN = "\u3400-\u9fff"
_ADDRESS = r"[!#-'*-;=?-Z\\^-z|~]"
_INLINE = re.compile(
    rf"""(?=[`$\\:<\]hfw@ℎ\U0001d400-\U0001d7ff]) (?:
      \$\$ [^$]{{1,3000}}+ \$\$
    | \$ (?<![\dA-Za-z]\$) (?![\s$]|[\d.,]++[^$\\^_=<>+*/]{{8}}) [^$\n]{{1,400}}+ (?<!\s) \$ (?!\d)  # not `$5 or $6`
    | \\\( .{{1,400}}? \\\) | \\\[ (?=[^]]{{0,200}}[\\=^_]) (?s:.{{1,3000}}?) \\\]
    | \\[A-Za-z]{{2,}}+ (?:\{{[^{{}}\n{_HAN}]{{0,80}}+\}})*+
    | `(?!`) (?:(?!'[\s,.])[^`\n]){{1,200}}+ `
    | :(?<![\dA-Za-z]:) [a-z_]{{3,20}}+ :                                     # a directive, as in :label:`x`
    | <!--(?s:.{{0,3000}}?)--> | </?[a-z][a-z\d]{{0,9}}+ (?:\s[\w-]++=[^<>]{{0,500}}+)? \s?/?>
    | \]\( (?=[^\s()]{{0,500}}?[/\#.]) [^\s()]{{1,500}}+ \)                   # where a link leads
    | (?<![A-Za-z]) (?:https?://|ftp://|www\.) {_ADDRESS}+ (?<![.,;:])
    | @(?<=[\dA-Za-z]@) [\dA-Za-z-]++ (?:\.[\dA-Za-z-]++)++
    | [ℎ\U0001d400-\U0001d7ff]++
    )""",
    re.VERBOSE,
)
_MAILBOX = re.compile(r"[\w.+-]*\Z", re.ASCII)
_FENCE = re.compile(r"^[ \t]*+(```++|~~~++)[^`\n]*+$", re.MULTILINE)
_NAME = r"[A-Za-z_][\w.]*+(?:\[[^]\n]*+\])?"
_STATEMENT = re.compile(
    rf"""^[ \t]*+ (?=[ -~]) (?=[^\n]{{1,200}}$) (?:
      from\ [\w.]++\ import\ [\w*][\w,\ ]*+ | import\ (?:\w++\.\w[\w.]*+(?:\ as\ \w++)?;?|\w++\ as\ \w++)
    | (?:def|class|function)\ \w++ (?:\([ -~]*|\ \{{)
    | (?:for|if|elif|while|with)\ (?=[ -~]*?(?:\w[(\[_]|==))[ -~]*: | return\ (?=[ -~]*?\w[(\[_])[ -~]*
    | (?:\w++\ )? {_NAME} (?:,\ {_NAME})*+ \ [-+*/:]?=[ ]
      (?=[ -~]*?(?:\w[(_]|\[|\w\.[a-z]\w|\ [*/+]\ )|[-\d.e]++;?\s*$) [ -~]*
    | (?=\w*+[._]|print|[ -~]*;) {_NAME} \( [ -~]*
    | [ -~]*\)\ ?\{{ | \}}[;,)]*+ | \#include\ ?[<"][ -~]* | >>>\ [ -~]*[(=][ -~]*
    ) (?: (?<=["'])[^\n]*["'][ -~]* | \ ++\#[^\n]* | (?<=\#\ |/\ )[^\n]* )? \r?$  # a string or a comment, in any script
    """,
    re.VERBOSE | re.MULTILINE | re.ASCII,
)
# These are code only beside a statement: `import duties` and `return loss` are English too.
_ASIDE = re.compile(
    r"""(?: [ \t]*+(?:\#(?!\#)|//|/\*|\"\"\"|@\w)[^\n]*+
    | (?:[ \t]{2,}+|(?:import|return|class|for|if|while|else|try)\b) [ -~]++ \r? ) (?:\n|\Z)""",
    re.VERBOSE,
)


def find(text: str) -> list[Range]:
    fenced = list(_fenced(text))
    if fenced:  # a lone $ or ` inside must not open something that reaches outside
        text = Document(text, verbatim=fenced).masked()
    return merged([*fenced, *inline(text), *_statements(text)])


def inline(text: str) -> list[Range]:
    return [(_mailbox(text, m.start()) if m[0][0] == "@" else m.start(), m.end()) for m in _INLINE.finditer(text)]


def merged(ranges: Iterable[Range]) -> list[Range]:
    whole: list[Range] = []
    for start, end in sorted(ranges):
        if whole and start <= whole[-1][1]:
            whole[-1] = whole[-1][0], max(end, whole[-1][1])
        elif start < end:
            whole.append((start, end))
    return whole


def _mailbox(text: str, at: int) -> int:
    match = _MAILBOX.search(text, max(at - 64, 0), at)
    return match.start() if match else at


def _fenced(text: str) -> Iterator[Range]:
    opening = None
    for fence in _FENCE.finditer(text) if "```" in text or "~~~" in text else ():
        if opening is None:
            # A row of tildes under a line is a heading's rule.
            ruled = len(fence[1]) > 4 and fence[1][0] == "~" and fence[0].strip() == fence[1]
            opening = None if ruled else fence
        elif fence[0].strip() == fence[1] and fence[1].startswith(opening[1]):
            yield opening.start(), fence.end()
            opening = None


def _statements(text: str) -> Iterator[Range]:
    """Lines of a program, each with the comments and indented lines that touch it."""
    done = 0
    for match in _STATEMENT.finditer(text):
        start, end = match.span()
        while start > done and _ASIDE.fullmatch(text, above := text.rfind("\n", 0, start - 1) + 1, start):
            start = above
        end = max(end + 1, done)
        while end < len(text) and (below := _ASIDE.match(text, end)):
            end = below.end()
        yield start - (0 < done == start), min(end - 1 if text[end - 1 : end] == "\n" else end, len(text))
        done = end
