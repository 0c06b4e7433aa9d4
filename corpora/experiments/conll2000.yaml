title: CRF++'s usual templates on English chunking
train: conll2000:train
test: conll2000:test
features: chunking
set: {training.min_count: 3, training.c2: 0.333333}    # crf_learn -f 3 -c 1.5
metric: span
published: 0.9348
source: Kudo and Matsumoto (2000), the best system of the shared task, an SVM
