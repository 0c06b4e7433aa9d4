# Chinese, for training on raw text and a term list (`crfterm train --glossary`). The built-in model uses it.
# Such labels miss most terms, so the strong L2 penalty keeps the tagger from learning the list by heart.
# zh-char.yaml explains the notation.

language: zh
unit: char

columns:
  char:   {kind: text}
  shape:  {kind: shape}
  word:   {kind: word}    # only to make other columns of: no template reads a whole word
  pos:    {kind: pos}
  edge:   {kind: word_edge}
  size:   {kind: length, of: word}
  common: {kind: general_frequency, of: word}

templates:
  - bias
  - char[-2..2]
  - char[-2] char[-1]
  - char[-1] char[0]
  - char[0] char[1]
  - char[1] char[2]
  - shape[-1] shape[0] shape[1]
  - common[0] edge[0]
  - char[0] edge[0]
  - size[0] pos[0] edge[0]
  - pos[-1..1] edge[0]
  - pos[-1] pos[0] edge[0]
  - pos[0] pos[1] edge[0]
  - edge[-1] edge[0] edge[1]

training: {c1: 0.1, c2: 10, max_iterations: 60}
