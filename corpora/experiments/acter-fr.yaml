title: The French terms of a new field, heart failure
train: acter:fr-train
test: acter:fr-test
gold: acter:fr-test-terms
language: fr
features: portable
metric: list
published: 0.459
source: the winner of TermEval 2020; XLM-R (Tran et al. 2022) has 54.5
differences: This is ACTER 1.5's tokenised text and list. TermEval used an earlier version, and its untokenised list.
