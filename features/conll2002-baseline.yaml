# The features of the sklearn-crfsuite tutorial, for a corpus of word, part of speech and tag.

scheme: given
fold: false
constraints: false
decoding: best_path

columns:
  lower:   {kind: lower}
  suffix2: {kind: suffix, length: 2}
  suffix3: {kind: suffix, length: 3}
  # Python's isupper, istitle and isdigit
  upper:   {kind: regex, pattern: '^(?=.*\p{Lu})\P{Ll}*$'}
  title:   {kind: regex, pattern: '^\P{L}*(?:\p{Lu}\p{Ll}*(?:\P{L}+|$))+$'}
  digits:  {kind: regex, pattern: '^\d+$'}
  pos:     {kind: input, index: 1}
  pos2:    {kind: prefix, of: pos, length: 2}

templates:
  - bias
  - lower[-1..1]
  - suffix2[0]
  - suffix3[0]
  - upper[-1..1]
  - title[-1..1]
  - digits[0]
  - pos[-1..1]
  - pos2[-1..1]

training: {algorithm: lbfgs, c1: 0.1, c2: 0.1, max_iterations: 100, all_possible_transitions: true}
