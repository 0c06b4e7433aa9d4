"""How many of a document's gold terms a quarter of it keeps: python benchmarks/condense.py DATA [dev]

A quarter is whole sentences, up to a quarter of the characters. Prints the mean share over the documents of each set.
"""

import json
import random
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from crfterm import Document, condense, read, read_terms

Gold = tuple[Document, list[str]]


def patents(data: Path, part: slice) -> Iterator[Gold]:
    for record in json.loads((data / "patents-zh/test_data_TAC.json").read_text(encoding="utf-8"))[part]:
        yield Document(record["input"]), [keyword for keyword in record["output"].split(",") if len(keyword) > 1]


def textbook(data: Path) -> Iterator[Gold]:
    for path in sorted(data.glob("d2l-zh/*/*.md")):
        yield next(iter(read(path))), re.findall(r"(?<!\*)\*([^*\n]+)\*（[A-Za-z]", path.read_text(encoding="utf-8"))


def acter(data: Path, field: str) -> Iterator[Gold]:
    folder = data / f"acter/en/{field}/annotated"
    terms = read_terms(folder / f"annotations/unique_annotation_lists/{field}_en_terms.tsv", 1, verbatim=True)
    return ((document, terms) for document in read(folder / "texts"))


def quarter(sentences: Sequence[str]) -> list[str]:
    room, kept = sum(map(len, sentences)) / 4, []
    for sentence in sentences:
        if len(sentence) <= room:
            kept.append(sentence)
            room -= len(sentence)
    return kept


def held(terms: Sequence[str], sentences: Sequence[str]) -> int:
    text = " ".join(" ".join(sentences).lower().split())
    return sum(
        re.search(rf"(?<![a-z]){re.escape(t)}(?![a-z])", text) is not None
        for t in {*map(str.lower, terms)}
        if t in text
    )


def scores(gold: Sequence[Gold]) -> list[float]:
    rng, rows = random.Random(0), []
    documents = [document for document, _ in gold]
    for (_, terms), whole, short in zip(gold, condense(documents, keep=1), condense(documents, keep=0.25), strict=True):
        sentences, ours = ([span.text for span in each.layers[0].sentences] for each in (whole, short))
        if len(sentences) >= 8 and (total := held(terms, sentences)):
            shuffled = mean(held(terms, quarter(rng.sample(sentences, len(sentences)))) for _ in range(5))
            rows.append([count / total for count in (held(terms, ours), held(terms, quarter(sentences)), shuffled)])
    return [len(rows), *(round(100 * mean(column), 1) for column in zip(*rows, strict=True))]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    data, dev = Path(sys.argv[1]), sys.argv[2:] == ["dev"]
    sets = {
        "patents": patents(data, slice(150) if dev else slice(150, None)),
        "acter": acter(data, "equi" if dev else "corp"),
    }
    print("set", "documents", "condensed", "first", "random", sep="\t")
    for name, gold in (sets if dev else sets | {"textbook": textbook(data)}).items():
        print(name, *scores(list(gold)), sep="\t")
