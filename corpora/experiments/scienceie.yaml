title: English keyphrases, as process, material or task
train: scienceie:train
dev: scienceie:dev
test: scienceie:test
features: en
metric: span
published: 0.34
source: a CRF baseline for SemEval 2017 Task 10
differences: >-
  The training files are a participant's copy. Typed spans are scored exactly, nested gold spans included, but not by
  the organisers' script.
