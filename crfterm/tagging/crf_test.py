"""Output as CRF++'s crf_test prints it: the model's own tags on the best paths, with their probabilities."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from crfterm.document import MASK, Document
from crfterm.errors import CrftermError
from crfterm.formats.annotations import bio
from crfterm.integers import chained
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
    names = [model.spellings.get(tag) or show_tag(tag, model.chain.labels) for tag in model.weights.tags]
    for table, echoed in _tables(model, documents):
        parts = lattices(model, table, outside=table.tokens.among(MASK))
        if not verbose and not best:
            tags = Column(chained(lattice.path for _, lattice in parts), [f"\t{n}\n" for n in names])
            yield echoed.followed_by(tags.followed_by(table.at_ends("\n"))).text()
            continue
        sentences, rows = iter(table.bounds.tolist()), echoed.strings()
        for shift, lattice in parts:
            for paths, first in zip(lattice.best_paths(best or 1), sentences, strict=False):
                for rank, (path, probability) in enumerate(paths):
                    yield f"# {rank} {probability:.6f}\n" if best else f"# {probability:.6f}\n" if verbose else ""
                    for row, tag in enumerate(path.tolist(), first):
                        marginals = lattice.marginals[row - shift].tolist() if verbose else []
                        yield "\t".join([rows[row], *_cells(tag, names, marginals, verbose)]) + "\n"
                    yield "\n"


def _tables(model: Model, documents: Iterable[Document]) -> Iterator[tuple[Table, Column]]:
    """Each with its tokens' lines as they came."""
    for batch in in_its_language(model, in_batches(documents)):
        for _, run in groupby(model.featurizer.cut_all(batch), _shape):
            own = list(run)
            table, tokens = Table.of(own), own[0].tokens
            assert tokens is not None
            echoed = bio.lines_of(Table.of(own, masked=False) if table.masks[-1] else table, tokens.given)
            if tokens.tags:
                gold = Column.of(chain.from_iterable(each.tokens.tags for each in own if each.tokens))
                written = ["\t" + tokens.spellings.get(tag, tag) for tag in gold.values]
                echoed = echoed.followed_by(Column(gold.codes, written))
            yield table, echoed


def _shape(document: Document) -> object:
    tokens = document.given_tokens
    return tokens and (len(tokens.columns), tokens.spellings)


def _cells(tag: int, names: Sequence[str], marginals: Sequence[float], verbose: int) -> list[str]:
    if not verbose:
        return [names[tag]]
    others = sorted(range(len(names)), key=names.__getitem__) if verbose > 1 else []
    return [f"{names[each]}/{marginals[each]:.6f}" for each in (tag, *others)]
