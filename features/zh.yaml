# Chinese, for tagging text of the same field as the training corpus.
# zh-char.yaml explains the notation. To see the values: crfterm check CORPUS --features zh

language: zh
unit: char
scheme: bioes           # inside the model; input and output stay BIO
statistics: training    # n-grams are counted over the training text, and stored in the model

columns:
  char:   {kind: text}
  shape:  {kind: shape}                       # H for a Chinese character, X or x for a letter, d for a digit
  word:   {kind: word}                        # the jieba word that the character is part of
  pos:    {kind: pos}                         # that word's part of speech
  edge:   {kind: word_edge}                   # the character's place in that word: B, I, E or S
  head:   {kind: suffix, of: word, length: 1} # a column made of another: the word's last character
  size:   {kind: length, of: word}
  common: {kind: general_frequency, of: word} # how common the word is in Chinese at large
  radical: {kind: radical}
  known:  {kind: known_term}                  # its place in a term of the training data
  # The longest string that starts, and that ends, at the character and occurs again nearby.
  rstart: {kind: repeat, at: start}
  rend:   {kind: repeat, at: end}
  pmi:    {kind: pmi, bins: [0, 2, 4, 6, 8]}  # how firmly it holds to the next character
  # The highest C-value among the repeated strings that start, and that end, at the character.
  cstart: {kind: c_value, at: start, max_length: 8, bins: [1, 4, 16, 64]}
  cend:   {kind: c_value, at: end, max_length: 8, bins: [1, 4, 16, 64]}

templates:
  - bias
  # Character n-grams
  - char[-3..3]
  - char[-2] char[-1]
  - char[-1] char[0]
  - char[0] char[1]
  - char[1] char[2]
  - char[-2] char[0]
  - char[-1] char[1]
  - char[0] char[2]
  - char[-2] char[-1] char[0]
  - char[-1] char[0] char[1]
  - char[0] char[1] char[2]
  - char[-3] char[-2] char[-1] char[0]
  - char[0] char[1] char[2] char[3]
  - radical[-1..1]
  - radical[-1] radical[0]
  - radical[0] radical[1]
  - shape[-1] shape[0] shape[1]
  # Words and parts of speech
  - char[0] edge[0]
  - word[-1..1] edge[0]
  - word[-1] word[0]
  - word[0] word[1]
  - word[-1] pos[0]
  - pos[0] word[1]
  - head[0] edge[0]
  - common[0] edge[0]
  - size[0] pos[0] edge[0]
  - pos[-1..1] edge[0]
  - pos[-1] pos[0] edge[0]
  - pos[0] pos[1] edge[0]
  - pos[-2] pos[-1] pos[0]
  - pos[0] pos[1] pos[2]
  - edge[-1] edge[0] edge[1]
  # Other occurrences
  - known[-1..1]
  - known[0] edge[0]
  - rstart[-1] rstart[0]
  - rstart[0] rstart[1]
  - rend[-1] rend[0]
  - rend[0] rend[1]
  - rstart[0] rend[0]
  - rend[-1] edge[0] rstart[0]
  - rend[0] edge[0] rstart[1]
  # Statistics
  - pmi[-1..0]
  - pmi[-1] pmi[0]
  - cstart[0..1]
  - cend[-1..0]

training: {algorithm: lbfgs, c1: 0.05, c2: 1, max_iterations: 60}
