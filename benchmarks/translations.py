"""How often the first translation is the glossary's: python benchmarks/translations.py DATA

The gold pairs are those whose Chinese is only Chinese characters, and that occur together in 3 or more pairs.
"""

import re
import sys
from pathlib import Path

from crfterm import read_parallel, translations


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").rstrip("\n").split("\n")]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    data = Path(sys.argv[1])
    memory = data / "zh-en-software/pairs.tsv"
    pairs, bitext = [(english.lower(), chinese) for english, chinese in rows(memory)], read_parallel(memory)
    for name in ("zh-en-software/glossary-headwords.tsv", "zh-en-glossary/glossary.tsv"):
        gold = [
            (term, right)
            for term, right in rows(data / name)
            if re.fullmatch("[\u4e00-\u9fff]+", right)
            for word in [re.compile(rf"\b{re.escape(term.lower())}\b")]
            if sum(right in chinese and word.search(english) is not None for english, chinese in pairs) >= 3
        ]
        first = {row.source: row.target for row in reversed(translations(bitext, terms=[term for term, _ in gold]))}
        print(name, len(gold), f"{100 * sum(first[term] == right for term, right in gold) / len(gold):.1f}", sep="\t")
