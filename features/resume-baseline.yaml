# The published CRF baseline for the Resume NER corpus (github.com/luopeixiang/named_entity_recognition).
# It also shows how to turn every convenience off, as reproducing a baseline needs.

unit: char
scheme: given           # train on the corpus's own tags
fold: false             # leave full-width and traditional characters as they are
constraints: false      # let the decoder give ill-formed tag sequences
decoding: best_path     # hold nothing out, and choose no threshold

columns:
  char: {kind: text}

templates:
  - bias
  - char[-1..1]
  - char[-1] char[0]
  - char[0] char[1]

training: {algorithm: lbfgs, c1: 0.1, c2: 0.1, max_iterations: 100, all_possible_transitions: false}
