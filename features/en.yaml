# English, for tagging text of the same field as the training corpus.

extends: words          # all of words.yaml, with these columns and templates added
language: en

columns:
  pos:     {kind: pos}                # Penn Treebank tags
  general: {kind: general_frequency}  # how common the word is in English at large
  pmi:     {kind: pmi}
  cstart:  {kind: c_value, at: start, max_length: 5}
  cend:    {kind: c_value, at: end, max_length: 5}
  # After `heart failure (HF)`, each HF gets what is known of `failure`.
  defined: {kind: abbreviation}
  known:   {kind: known_term}
  long:    {kind: long_form, of: lower}
  long3:   {kind: suffix, of: long, length: 3}
  long_known: {kind: long_form, of: known}

templates:
  - pos[-1..1]
  - pos[-1] pos[0]
  - pos[0] pos[1]
  - general[-1..1]
  - pmi[-1..0]
  - cstart[0]
  - cend[0]
  - defined[0]
  - long[0]
  - long3[0]
  - long_known[0]
