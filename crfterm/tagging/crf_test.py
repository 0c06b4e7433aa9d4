"""Output as CRF++'s crf_test prints it: the model's own tags on the best paths, with their probabilities."""

from collections.abc import Iterable, Iterator, Sequence

from crfterm.document import Document
from crfterm.errors import CrftermError
from crfterm.formats.annotations.bio import token_texts
from crfterm.languages.batches import Documents, in_batches
from crfterm.schemes import show_tag
from crfterm.table import Column, Table
from crfterm.tagging.model import Model
from crfterm.tagging.spans import lattices
from crfterm.tagging.streaming import counted, in_its_language


def lines(model: Model, documents: Iterable[Document], verbose: int = 0, best: int = 0) -> Iterator[str]:
    """`verbose` and `best` are crf_test's -v and -n."""
    if (verbose or best) and not model.feature_set.training.probabilistic:
        raise CrftermError("this model gives no probabilities. Train it with lbfgs.")
    if model.needs_counts:
        model = counted(model, documents := Documents(documents))
    parts = in_its_language(model, in_batches(documents))
    names = [model.spellings.get(tag) or show_tag(tag, model.chain.labels) for tag in model.weights.tags]
    for batch in parts:
        cut = model.featurizer.cut_all(batch)
        table, echoed = Table.of(cut), [line for document in cut for line in _echoed(document)]
        sentences = iter(table.bounds.tolist())
        ends = table.at_ends("\n")
        for shift, lattice in lattices(model, table):
            if not verbose and not best:
                own = slice(shift, shift + len(lattice.path))
                tags = Column(lattice.path, [f"\t{name}\n" for name in names])
                tags = tags.followed_by(Column(ends.codes[own], ends.values))
                yield "".join(map(str.__add__, echoed[own], tags.strings()))
                continue
            for paths, first in zip(lattice.best_paths(best or 1), sentences, strict=False):
                for rank, (path, probability) in enumerate(paths):
                    yield f"# {rank} {probability:.6f}\n" if best else f"# {probability:.6f}\n" if verbose else ""
                    for row, tag in enumerate(path.tolist(), first):
                        marginals = lattice.marginals[row - shift].tolist() if verbose else []
                        yield "\t".join([echoed[row], *_cells(tag, names, marginals, verbose)]) + "\n"
                    yield "\n"


def _echoed(document: Document) -> Iterator[str]:
    tokens = document.tokens
    assert tokens is not None
    gold = [map(tokens.spellings.get, tokens.tags, tokens.tags)] if tokens.tags else []
    return map("\t".join, zip(token_texts(document), *tokens.columns, *gold, strict=True))


def _cells(tag: int, names: Sequence[str], marginals: Sequence[float], verbose: int) -> list[str]:
    if not verbose:
        return [names[tag]]
    others = sorted(range(len(names)), key=names.__getitem__) if verbose > 1 else []
    return [f"{names[each]}/{marginals[each]:.6f}" for each in (tag, *others)]
