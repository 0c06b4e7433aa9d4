title: CoNLL-2000 (English chunking)
credit: >-
  Tjong Kim Sang and Buchholz (2000), "Introduction to the CoNLL-2000 Shared Task: Chunking"
licence: none stated; the text is the Wall Street Journal's

downloads:
  - url: https://raw.githubusercontent.com/teropa/nlp/f89bc5a15b516208de1cfe2abe9692b7ed9a43e2/resources/corpora/conll2000/
    files:
      train.txt: 82033cd7a72b209923a98007793e8f9de3abc1c8b79d646c50648eb949b87cea
      test.txt: 73b7b1e565fa75a1e22fe52ecdf41b6624d6f59dacb591d44252bf4d692b1628

splits:
  train: train.txt
  test: test.txt
