title: English disease names
train: ncbi-disease:train
dev: ncbi-disease:dev
test: ncbi-disease:test
features: en
set: {training.all_possible_states: true}
metric: span
published: 0.798
source: DNorm; published CRFs have 73.5 to 75.6
