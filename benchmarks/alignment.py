"""Alignment error on the Tsinghua set: python benchmarks/alignment.py DATA

The aligner is trained on those 450 pairs, without their links, and on the software and medical text.
"""

import re
import sys
from pathlib import Path

from crfterm import read_parallel
from crfterm.bilingual.bitext import Bitext, Side


def spaced(side: Side) -> list[str]:
    words = side.collection.sheet.tokens.strings()
    return [" ".join(words[first:stop]) for first, stop in zip(side.bounds, side.bounds[1:], strict=False)]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    data = Path(sys.argv[1])
    others = read_parallel(data / "zh-en-software/pairs.tsv", *sorted(data.glob("zh-en-medical/[an]*")), source="zh")
    pairs = [line.split(" ||| ") for line in (data / "zh-en-alignment/zhen.src-tgt").read_text("utf-8").splitlines()]
    zh, en = (
        Side([pair[n] for pair in pairs] + spaced(side), side.tag, tokenised=True)
        for n, side in enumerate((others.source, others.target))
    )
    found = {
        (i, j)
        for i, j in zip(*(rows.tolist() for rows in Bitext(zh, en, []).links), strict=True)
        if i < zh.bounds[len(pairs)]
    }
    gold = {
        (zh.bounds[number] + int(i) - 1, en.bounds[number] + int(j) - 1): mark
        for number, line in enumerate((data / "zh-en-alignment/zhen.gold").read_text("utf-8").splitlines())
        for i, mark, j in re.findall(r"(\d+)([-p])(\d+)", line)
    }
    sure = {link for link, mark in gold.items() if mark == "-"}
    right, possible = len(found & sure), len(found & gold.keys())
    print(f"precision\t{100 * possible / len(found):.1f}\nrecall\t{100 * right / len(sure):.1f}")
    print(f"error rate\t{100 - 100 * (right + possible) / (len(found) + len(sure)):.1f}")
