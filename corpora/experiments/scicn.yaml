title: Chinese scientific terms, without their types
train: scicn:train
test: scicn:dev
features: zh
untyped: true
metric: span
published: 0.5807
source: Yang et al. (2024), BERT
differences: >-
  The published figure is typed, and is trained on the full training set. This is untyped, and is trained on the
  publisher's test file and scored on its dev file.
