title: The published character CRF on Resume NER
train: resume:train
test: resume:test
features: resume-baseline
metric: weighted_tags
published: 0.9542
source: the CRF of luopeixiang/named_entity_recognition
