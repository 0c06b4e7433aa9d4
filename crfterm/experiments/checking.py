"""What a corpus holds, what is wrong with it, and the features that it gives."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Any

from crfterm.document import Document, corpus_hash, labels_of
from crfterm.evaluation.scores import terms_of
from crfterm.schemes import gold_tags, show_tag, written_scheme
from crfterm.table import Table
from crfterm.tagging.preparing import Prepared
from crfterm.tagging.problems import problems
from crfterm.templates.features import FeatureIndex
from crfterm.templates.template import show_template

_EXAMPLES = 10


def survey(prepared: Prepared) -> dict[str, Any]:
    documents = prepared.documents
    table = Table.of(documents)
    labels = Counter(span.label for document in documents for span in document.spans)
    return {
        "language": prepared.featurizer.rules.language,
        "cutting": str(prepared.featurizer.rules),
        "scheme": written_scheme(documents),
        "input_columns": len(table.inputs),
        "documents": len(documents),
        "documents_without_spans": sum(not document.spans for document in documents),
        "sentences": len(table.bounds) - 1,
        "repeated_sentences": _repeated(table),
        "tokens": len(table),
        "longest_sentence": int(table.before.max(initial=-1)) + 1,
        "spans": labels.total(),
        "terms": len(terms_of(documents)),
        "hash": corpus_hash(documents),
        "labels": dict(labels.most_common()),
        "problems": [
            {
                "kind": kind,
                "count": len(found),
                "examples": [{"where": problem.where, "text": problem.text} for problem in found[:_EXAMPLES]],
            }
            for kind, found in problems(documents).items()
        ],
    }


def features(prepared: Prepared, sentences: int) -> dict[str, Any]:
    """Each template's number of features, and the first sentences token by token, as training sees them."""
    feature_set = prepared.featurizer.feature_set
    documents, columns = prepared.examples()
    table = Table.of(documents)
    index = FeatureIndex.collect(feature_set.expanded, columns, table, feature_set.training.min_count, feature_set.ties)
    numbers = index.lookup(columns, table)
    tags = _shown_tags(documents, feature_set.scheme)

    def token(row: int) -> dict[str, Any]:
        return {
            "token": table.tokens.values[table.tokens.codes[row]],
            "tag": tags[row],
            "columns": {name: column.values[column.codes[row]] for name, column in columns.items()},
            "features": [index.describe(number) for number in numbers[row].tolist() if number >= 0],
        }

    shown = islice(pairwise(table.bounds.tolist()), sentences)
    return {
        "templates": {show_template(t): len(rows) for t, rows in zip(index.templates, index.rows, strict=True)},
        "examples": [[token(row) for row in range(first, stop)] for first, stop in shown],
    }


def _shown_tags(documents: Sequence[Document], scheme: str) -> list[str]:
    labels = labels_of(documents)
    return [show_tag(tag, labels) for document in documents for tag in gold_tags(document, scheme)]


def _repeated(table: Table) -> int:
    sentences = [table.tokens.codes[first:stop].tobytes() for first, stop in pairwise(table.bounds.tolist())]
    return len(sentences) - len(set(sentences))
