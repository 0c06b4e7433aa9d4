"""Documents as one web page, with their terms highlighted."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from crfterm.document import UNTYPED, Document, Span, without_overlaps
from crfterm.formats.annotations.target import Target
from crfterm.languages.identify import unspaced_language

_HEAD = """<!DOCTYPE html>
<html><head><meta charset="utf-8"><meta name="generator" content="crfterm">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Terms in the text</title>
<style>
:root { color-scheme: light dark }
body { font: 17px/1.9 system-ui, sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em }
h2 { font-size: .8em; font-weight: 600; opacity: .65; margin: 2em 0 .4em; border-bottom: 1px solid #8886 }
article { content-visibility: auto; contain-intrinsic-size: auto 10em }
p { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 }
mark { color: inherit; background: hsl(var(--hue, 48) 95% 55% / .38); border-radius: .2em; margin: 0 1px }
mark[data-label]::after { content: attr(data-label); font-size: .6em; opacity: .7; margin-left: .3em }
</style></head><body>
"""
_UNSHOWN = re.compile("[\0\ud800-\udfff]")


def page(documents: Iterable[Document], target: Target) -> Iterator[str]:
    hues = {label: (48 + 137 * number) % 360 for number, label in enumerate(target.labels)}
    yield _HEAD
    for document in documents:
        text = _UNSHOWN.sub("\ufffd", document.text)
        shown = without_overlaps(sorted(document.spans, key=lambda span: span.start - span.end), len(text))
        target.cannot_hold("spans that overlap a longer one, left out", document, set(document.spans) - set(shown))
        starts = [0, *(span.end for span in shown)]
        body = "".join(
            escape(text[start : span.start]) + _mark(span, text, hues)
            for start, span in zip(starts, shown, strict=False)
        )
        body += escape(text[starts[-1] :].rstrip())
        name = document.citation(0).removesuffix(", p. 1") if document.source in str(document.id) else str(document.id)
        language = unspaced_language([text]) or ""
        yield f'<article lang="{language}"><h2>{escape(name)}</h2><p>{body}</p></article>\n'
    yield "</body></html>\n"


def _mark(span: Span, text: str, hues: dict[str, int]) -> str:
    typed = f' data-label="{escape(span.label)}" style="--hue:{hues.get(span.label, 48)}"' * (span.label != UNTYPED)
    title = "" if span.probability is None else f' title="probability {span.probability:.2f}"'
    return f"<mark{typed}{title}>{escape(text[span.start : span.end])}</mark>"
