title: The NCBI disease corpus (English)
credit: >-
  Doğan, Leaman and Lu (2014), "NCBI Disease Corpus"; CoNLL form by Sampo Pyysalo
licence: public domain

downloads:
  - url: https://raw.githubusercontent.com/spyysalo/ncbi-disease/5a266c6fc76fb2b5184cfa397ff0a5ecdb133aec/conll/
    files:
      train.tsv: 5f87b0de649eccff21e6d6e49e304aace808056ecae55225ea31602192517be9
      devel.tsv: b4e1e7efcc2a35047bf2f3d281648357470e674f555d4a26a0049ac37d59cc61
      test.tsv: 8f088ce45dc4746592188f9e69de3d89d87f3bb8f0ed8c4a287d018123fa148d

splits:
  train: train.tsv
  dev: devel.tsv
  test: test.tsv
