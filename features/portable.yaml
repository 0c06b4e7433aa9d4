# For tagging a field that the training corpus is not about, in any language that is written with spaces
# and has general word frequencies. Give each training domain as a folder of its own.
# zh-char.yaml explains the notation.

unit: word
statistics: input       # n-grams are counted afresh over whatever is being tagged

columns:
  lower:   {kind: lower}
  shape:   {kind: shape}
  prefix3: {kind: prefix, of: lower, length: 3}
  suffix2: {kind: suffix, of: lower, length: 2}
  suffix3: {kind: suffix, of: lower, length: 3}
  suffix4: {kind: suffix, of: lower, length: 4}
  length:  {kind: length, bins: [2, 4, 6, 8, 10, 13]}
  pos:     {kind: pos, optional: true}    # in English; other languages go without
  lemma:   {kind: lemma}                  # `none` for a word that no dictionary has, which is itself a sign
  ending2: {kind: suffix, of: lemma, length: 2}   # where there is no POS, this tells verbs from nouns
  ending4: {kind: suffix, of: lemma, length: 4}
  # A new field has new words, so these carry the tagger: how rare is the word at large, and how common here?
  general: {kind: general_frequency, bins: [1, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6]}
  weird:   {kind: weirdness}
  lemma_general: {kind: general_frequency, of: lemma}
  lemma_weird:   {kind: weirdness, of: lemma}
  count:   {kind: frequency, bins: [2, 3, 6, 16, 64]}
  pmi:     {kind: pmi, bins: [2, 4, 6, 8, 10]}
  cstart:  {kind: c_value, at: start, max_length: 5, bins: [1, 4, 16, 64]}
  cend:    {kind: c_value, at: end, max_length: 5, bins: [1, 4, 16, 64]}
  count2:  {kind: frequency, length: 2, bins: [2, 3, 6]}
  count3:  {kind: frequency, length: 3, bins: [2, 3, 6]}
  # What do the word's other occurrences look like?
  token:   {kind: text}
  caps:    {kind: capitals, of: token}
  joinl:   {kind: compounding, side: left}
  joinr:   {kind: compounding, side: right}
  usuall:  {kind: usual_neighbour, side: left}
  usualr:  {kind: usual_neighbour, side: right}
  variedl: {kind: branching_entropy, side: left, length: 1}
  variedr: {kind: branching_entropy, side: right, length: 1}
  size:    {kind: collection_size}        # counts mean less in one abstract than in a corpus

templates:
  - bias
  - size[0]
  - lower[-1..1]
  - shape[-1..1]
  - prefix3[0]
  - suffix2[-1..1]
  - suffix3[0]
  - suffix4[0]
  - length[0]
  - pos[-2..2]
  - pos[-1] pos[0]
  - pos[0] pos[1]
  - pos[-1] pos[0] pos[1]
  - lemma[-1..1]
  - ending2[-1..1]
  - ending2[0] suffix2[0]
  - ending2[0] general[0]
  - ending4[0]
  - lemma_general[0] general[0]
  - size[0] lemma_weird[-1..1]
  - general[-2..2]
  - general[-1] general[0] general[1]
  - general[-1] general[0]
  - general[0] general[1]
  - general[0] pos[0]
  - general[0] shape[0]
  - size[0] weird[-2..2]
  - size[0] weird[-1] weird[0]
  - size[0] weird[0] weird[1]
  - size[0] weird[0] pos[0]
  - size[0] count[0] general[0]
  - size[0] pmi[-1..0]
  - size[0] pmi[-1] pmi[0]
  - size[0] cstart[0..1]
  - size[0] cend[-1..0]
  - size[0] cstart[0] cend[0]
  - size[0] count2[-1] count2[0]
  - size[0] count3[-2..0]
  - caps[-1..1]
  - caps[0] shape[0]
  - joinl[0..1]
  - joinr[-1..0]
  - joinl[0] joinr[0]
  - joinr[0] joinl[1]
  - joinr[-1] joinl[0]
  - usuall[0..1]
  - usualr[0]
  - variedl[0] variedr[0]

training: {algorithm: lbfgs, c1: 0, c2: 60, min_count: 3, max_iterations: 60}
