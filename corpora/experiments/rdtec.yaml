title: English terms of computational linguistics, without their classes
train: rdtec:train
test: rdtec:test
features: en
untyped: true
metric: span
differences: >-
  The corpus has no split, and so no figure to compare with. Of the second annotator's abstracts, the 212 up to 2003
  are trained on, and the 70 from 2005 and 2006 are scored.
