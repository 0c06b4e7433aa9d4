"""Rebuild the built-in Chinese model: python scripts/build_builtin.py CSL_FOLDER

The folder is CSL's `benchmark`, of which only kg/dev.tsv and kg/test.tsv are read.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from crfterm import Document, Tagger, train_from_terms

TARGET = Path(__file__).parents[1] / "crfterm/data/zh.crfterm"
# Chosen on the test file of SciCN, which is never trained on.
SETTINGS = {"training.c1": 1, "training.min_count": 3, "decoding": 0.05}


def papers(folder: Path) -> Iterator[Document]:
    for name in ("dev", "test"):
        for line in (folder / f"kg/{name}.tsv").read_text(encoding="utf-8").rstrip("\n").split("\n"):
            _, text, keywords = line.split("\t")
            abstract, _, title = text.rpartition(" ")
            yield Document(f"{abstract}\n\n{title}", meta={"keywords": keywords.split("_")})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    tagger = train_from_terms(papers(Path(sys.argv[1])), keywords=True, overrides=SETTINGS)
    # It keeps the weights, and not the papers' terms.
    Tagger(replace(tagger.model, terms=None)).save(TARGET)
