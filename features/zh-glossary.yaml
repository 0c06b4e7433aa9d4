# The zh set, with a glossary of your own as one more column:
#   crfterm train CORPUS -o MODEL --features zh-glossary --set columns.glossary.files=terms.txt

extends: zh             # all of zh, with these columns and templates added

columns:
  # The character's place in the longest glossary term here, and that term's length: B4, I4, E4, or O.
  glossary: {kind: glossary, files: []}

templates:
  - glossary[-1..1]
  - glossary[0] edge[0]
