title: The English terms of a new field, heart failure
train: acter:en-train
test: acter:en-test
gold: acter:en-test-terms
language: en
features: portable
metric: list
published: 0.45
source: the winner of TermEval 2020; XLM-R (Tran et al. 2022) has 52.6
differences: This is ACTER 1.5's tokenised text and list. TermEval used an earlier version, and its untokenised list.
