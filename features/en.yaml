# English, for tagging text of the same field as the training corpus.

extends: words          # all of words.yaml, with these columns and templates added
language: en

columns:
  pos:     {kind: pos}                # Penn Treebank tags
  general: {kind: general_frequency}  # how common the word is in English at large

templates:
  - pos[-1..1]
  - pos[-1] pos[0]
  - pos[0] pos[1]
  - general[-1..1]
