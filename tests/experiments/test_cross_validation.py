import numpy as np
import pytest
from helpers import annotated, columns_text

from crfterm import CrftermError, Tagger, cross_validate, evaluate, read
from crfterm.tagging import splitting


def test_each_fold_is_a_fresh_training_on_the_others(tagger):
    documents = [tagger.model.featurizer.cut(document) for document in read("sample:train")]
    result = cross_validate(documents, 3)
    first, *others = splitting.split(documents, 3)
    by_hand = evaluate(first, Tagger.train([document for block in others for document in block]))
    assert (result.split, result.folds[0].span) == ("documents", by_hand.span)
    figures = [fold.span.f1 for fold in result.folds]
    assert (result.mean["span"].f1, result.deviation["span"].f1) == pytest.approx(
        (np.mean(figures), np.std(figures, ddof=1))
    )
    assert result.mean["span"].support == sum(len(document.spans) for document in documents)


def test_a_file_with_no_documents_is_cut_into_contiguous_blocks(write):
    rows = [[("甲", "B-x"), ("乙", "O")]] * 10 + [[("丙", "O"), ("丁", "B-y")]] * 10
    result = cross_validate(read(write("a.bio", columns_text(rows))), 2, "zh-char")
    assert (result.split, result.mean["span"].f1) == ("sentences", 0)


@pytest.mark.parametrize(
    ("folds", "message"), [(1, "at least 2"), (2, "fold 2 of 2 has no terms"), (3, "only 2 sentences")]
)
def test_refusals(folds, message):
    with pytest.raises(CrftermError, match=message):
        cross_validate(annotated("[词法]", "分析"), folds)
