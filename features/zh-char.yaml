# Characters only: no dictionary and no counts. The plainest baseline, and the place to start reading.
# It suits any language that is written without spaces.

unit: char            # raw text is cut into characters

# A column has one value for each token. Its name is yours to choose; its kind says how it is made.
columns:
  char: {kind: text}  # the token itself, in its usual form: Ｃ is C, and 詞 is 词

# A template reads columns at offsets from the token being tagged. Each combination of values that it
# meets in training becomes a feature, with a weight for each tag.
templates:
  - char[-2..2]       # a range: five templates, from two characters before to two after
  - char[-2] char[-1] # cells on one line are joined: this is a bigram
  - char[-1] char[0]
  - char[0] char[1]
  - char[1] char[2]
  - char[-1] char[1]  # the two neighbours, skipping the character itself

training:
  c1: 0.05            # L1: the higher, the fewer features are kept
  c2: 0.1             # L2: the higher, the smaller the weights
  max_iterations: 100
