"""The header of a term list: where it is, and what each column holds."""

from typing import NamedTuple

import regex

from crfterm.formats.lists.grids import Grid
from crfterm.languages.forms import fold
from crfterm.languages.identify import usual_tag

_LANGUAGE_NAMES = {
    "zh": "chinese|中文|汉语|cn",
    "zh-hans": "simplified chinese|chinese simplified|简体中文|中文简体",
    "zh-hant": "traditional chinese|chinese traditional|繁体中文|中文繁体",
    "en": "english|英文|英语",
    "fr": "french|français|法文|法语",
    "de": "german|deutsch|德文|德语",
    "es": "spanish|español|西班牙语",
    "ja": "japanese|jp|日本语|日文|日语",
    "ko": "korean|韩文|韩语",
    "ru": "russian|русский|俄文|俄语",
    "it": "italian|italiano|意大利语",
    "pt": "portuguese|português|葡萄牙语",
    "nl": "dutch|nederlands|荷兰语",
    "ar": "arabic|阿拉伯语",
    "kk": "kazakh|哈萨克语",
}
_CODES = (
    "af am az be bg bn bo bs ca cs cy da el eo et eu fa fi fil ga gl gu he hi hr hu hy is ka km kn ky lo lt lv mk ml "  # noqa: SIM905
    "mn mr ms mt my nb ne nn pa pl ro sh si sk sl sq sr sv sw ta te th tl tr ug uk und ur uz vi yue zu".split()
)
_ALSO_TERMS = (*_CODES, "it", "pt", "ar", "cn", "jp")  # in capitals, as IT and MS are
_CODE = rf"(?:{'|'.join([*_LANGUAGE_NAMES, *_CODES])}|(?:id|no)(?=-))(?:[-_](?:han[st]|latn|cyrl|[a-z]{{2}}|\d{{3}}))*"
_LANGUAGE = rf"(?P<language>{'|'.join(_LANGUAGE_NAMES.values())}|{_CODE})"
_ROLES = {
    "term": r"""(?:(?:source|target|preferred|technical|专业|规范|标准)[\ _]?)?
        (?:terms?|termes?|término|benennung|keywords?|术语|词条|关键词|词语|用词|名词)(?:\ name|名称)?""",
    "synonym": "synonyms?|同义词|别名",
    "forbidden": "forbidden|deprecated|禁用词?",
    "abbreviation": "abbreviations?|acronyms?|缩写|缩略语|简称",
    "context": "(?:source_|target_)?examples?|contexts?|例句|语境|上下文",
    "source": r"file|source(?:\ ?(?:string|text))?|来源|出处",
    "target": r"target(?:\ ?(?:string|text))?|translation|译文|译名",
    "definition": "definition|定义|释义",
    "subject": r"domain|category|subject(?:\ field)?|类别|领域|学科",
    "note": "notes?|comments?|备注",
    "language": "language|语言|语种",
    "decision": "decision|决定",
    "status": "status|状态",
    "figure": r"id|no\.|序号|编号|score|frequency|freq|词频|频次|documents|variants|count",
    "word": "word|原文",
}
# `English term` and `术语(中文)` are headers, and `term frequency` and `术语抽取` are entries.
_ROLE = "|".join(f"(?P<{role}_>{names})" for role, names in _ROLES.items())
_HEAD = rf"(?x) (?:{_LANGUAGE}[\ _]?)? (?:{_ROLE}) (?:[\ _(]*{_LANGUAGE}\)?)?"  # compiled only if a list is read
_ONLY_LANGUAGE = rf"{_LANGUAGE}(?:名称?| name| \(.+\))?"
_SCRIPT = regex.compile(r" ?\((?:([简繁]体)|(simplified|traditional))\)")
_TITLE = regex.compile(r"(?i)(?:术语表|词汇表|对照表|\bglossary|\bterm list)\W*$|^glossary\b|^#\s")


class Head(NamedTuple):
    role: str = ""
    """A key of _ROLES; empty for a header of the user's own."""
    language: str = ""
    """As a tag, such as `zh` or `zh-CN`."""


def head_of(cell: str) -> Head:
    name = name_of(cell)
    if match := regex.fullmatch(_ONLY_LANGUAGE, _SCRIPT.sub(lambda found: found[1] or f" {found[2]}", name)):
        return Head("term", _tag(match["language"]))
    if match := regex.fullmatch(_HEAD, name):
        return Head(next(role for role in _ROLES if match[f"{role}_"]), _tag(match["language"] or ""))
    return Head()


def name_of(cell: str) -> str:
    return fold(cell).strip().casefold()


def split(rows: Grid, column: str | None = None) -> tuple[list[str], Grid]:
    """The header, if there is one, and the rows below it and below any title."""
    asked = {name_of(column)} if column and len(column) > 1 and not column.isdigit() else set()
    for number, row in enumerate(rows[:5]):
        cells = list(filter(None, row))
        roles = ["term" if name_of(cell) in asked else head_of(cell).role for cell in cells]
        if sum(map(bool, roles)) == 1 and not asked and any(c.isupper() and c.lower() in _ALSO_TERMS for c in cells):
            roles = [""] * len(cells)
        narrow = all(sum(map(bool, above)) < max(len(roles), 2) for above in rows[:number])
        titles = sum(not _TITLE.search("".join(above)) for above in rows[:number]) <= (len(roles) > 1)
        # `frequency TAB 频率` is an entry, but `id TAB term TAB owner` and `source TAB target` are headers.
        numbered = len(rows) > number + 2 and all(below[0].isdigit() for below in rows[number + 1 : number + 4])
        known = sum(map(bool, roles)) >= 2
        if narrow and (
            known or (titles and ("term" in roles or (numbered and len(roles) > 1 and not row[0].isdigit())))
        ):
            return row, rows[number + 1 :]
    return [], rows[1:] if len(rows) > 1 and _TITLE.search("".join(rows[0])) else rows


def _tag(written: str) -> str:
    named = (code for code, names in _LANGUAGE_NAMES.items() if written in names.split("|"))
    return usual_tag(next(named, written))
