# Any language that is written with spaces: words and their spelling, with no dictionary.
# zh-char.yaml explains the notation.

unit: word

columns:
  word:    {kind: text}
  lower:   {kind: lower}
  shape:   {kind: shape}                        # BRCA1 is Xd, and Crohn is Xx
  # A column can be made of another: these take the ends of the word in lower case.
  prefix2: {kind: prefix, of: lower, length: 2}
  prefix3: {kind: prefix, of: lower, length: 3}
  prefix4: {kind: prefix, of: lower, length: 4}
  suffix2: {kind: suffix, of: lower, length: 2}
  suffix3: {kind: suffix, of: lower, length: 3}
  suffix4: {kind: suffix, of: lower, length: 4}

templates:
  - bias
  - word[0]
  - lower[-2..2]
  - lower[-1] lower[0]
  - lower[0] lower[1]
  - shape[-1..1]
  - prefix2[0]
  - prefix3[0]
  - prefix4[0]
  - suffix2[0]
  - suffix3[-1..1]
  - suffix4[0]

training: {algorithm: lbfgs, c1: 0.05, c2: 0.1, max_iterations: 100}
