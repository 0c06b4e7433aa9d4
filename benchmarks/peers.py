"""What crfterm is timed against.

python benchmarks/peers.py train COLUMNS MODEL ITERATIONS | tag COLUMNS MODEL | tf-idf TEXT

`train` and `tag` are the plain pipeline: a dict of the 10 character templates for each token, into sklearn-crfsuite.
"""

import pickle
import sys
from collections.abc import Iterator
from pathlib import Path

OFFSETS = [(-2,), (-1,), (0,), (1,), (2,), (-2, -1), (-1, 0), (0, 1), (1, 2), (-1, 1)]


def sentences(path: str) -> Iterator[list[list[str]]]:
    for block in Path(path).read_text(encoding="utf-8").split("\n\n"):
        if block:
            yield [line.split("\t") for line in block.split("\n")]


def features(sentence: list[list[str]]) -> list[dict[str, str]]:
    c = ["_B-2", "_B-1", *(row[0] for row in sentence), "_B+1", "_B+2"]
    return [
        {
            "-2": c[i - 2],
            "-1": c[i - 1],
            "0": c[i],
            "1": c[i + 1],
            "2": c[i + 2],
            "-2-1": c[i - 2] + "/" + c[i - 1],
            "-10": c[i - 1] + "/" + c[i],
            "01": c[i] + "/" + c[i + 1],
            "12": c[i + 1] + "/" + c[i + 2],
            "-11": c[i - 1] + "/" + c[i + 1],
        }
        for i in range(2, len(c) - 2)
    ]


def train(columns: str, model: str, iterations: str) -> None:
    import sklearn_crfsuite

    corpus = list(sentences(columns))
    crf = sklearn_crfsuite.CRF(
        c2=0.5, delta=0, max_iterations=int(iterations), all_possible_states=True, all_possible_transitions=True
    )
    crf.fit([features(sentence) for sentence in corpus], [[row[-1] for row in sentence] for sentence in corpus])
    Path(model).write_bytes(pickle.dumps(crf))


def tag(columns: str, model: str) -> None:
    crf = pickle.loads(Path(model).read_bytes())
    for sentence in sentences(columns):
        tags = crf.predict_single(features(sentence))
        sys.stdout.write("".join(f"{row[0]}\t{tag}\n" for row, tag in zip(sentence, tags, strict=True)) + "\n")


def tf_idf(text: str) -> None:
    import jieba.analyse

    whole = Path(text).read_text(encoding="utf-8")
    print(*jieba.analyse.extract_tags(whole, 1000, allowPOS=("n", "nz", "vn", "ns", "nt", "eng")), sep="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["train", columns, model, iterations]:
            train(columns, model, iterations)
        case ["tag", columns, model]:
            tag(columns, model)
        case ["tf-idf", text]:
            tf_idf(text)
        case _:
            sys.exit(__doc__)
