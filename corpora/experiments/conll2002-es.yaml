title: The sklearn-crfsuite tutorial on Spanish named entities
train: conll2002-es:train
test: conll2002-es:test
features: conll2002-baseline
metric: weighted_tags_without_o
published: 0.7698
source: the sklearn-crfsuite tutorial
differences: >-
  The features, settings and metric are the tutorial's, but its printed figure no longer comes out. Its own code, run
  with sklearn-crfsuite 0.5.0, gives 79.65.
