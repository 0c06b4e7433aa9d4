title: English disease names
train: ncbi-disease:train
dev: ncbi-disease:dev
test: ncbi-disease:test
features: en
metric: span
published: 0.798
source: DNorm; published CRFs have 73.5 to 75.6
