"""The prose of a Markdown file."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from crfterm.document import Document
from crfterm.formats.documents import html

_FORMATTING = re.compile(r"(?i)<!--|</?(?:a|b|br|code|em|font|i|img|kbd|mark|r[pt]|ruby|span|strong|su[bp]|u)[\s/>]")


def read(text: str, source: str) -> Document:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
    parser.add_render_rule("image", _caption)
    parser.add_render_rule("html_inline", _tag)
    return html.read(parser.render(text), source)


def _caption(renderer: Any, tokens: Any, number: int, options: Any, env: Any) -> str:
    return f"<br>{escape(renderer.renderInlineAsText(tokens[number].children, options, env))}<br>"


def _tag(renderer: Any, tokens: Any, number: int, options: Any, env: Any) -> str:
    """`List<object>` or a mention of <script> must not swallow what follows."""
    tag: str = tokens[number].content
    return tag if _FORMATTING.match(tag) else f"<code>{escape(tag)}</code>"
