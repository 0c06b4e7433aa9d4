title: Chinese medical entities
train: cmedqaner:train
dev: cmedqaner:dev
test: cmedqaner:test
features: zh-glossary
set: {columns.glossary.files: "thuocl:medical", training.c2: 0.2, training.max_iterations: 120}
metric: span
published: 0.863
source: Zhang et al. (2020), BERT-base
differences: This also uses THUOCL's medical word list.
