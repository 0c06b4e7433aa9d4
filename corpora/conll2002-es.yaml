title: CoNLL-2002 (Spanish named entities)
credit: >-
  Tjong Kim Sang (2002), "Introduction to the CoNLL-2002 Shared Task"; labelled by TALP and CLiC; POS by Xavier Carreras
licence: only for research in the context of the CoNLL-2002 shared task; no commercial use

downloads:
  - url: https://raw.githubusercontent.com/teropa/nlp/f89bc5a15b516208de1cfe2abe9692b7ed9a43e2/resources/corpora/conll2002/
    files:
      esp.train: a20d95cab7d88a19a86f8c1ad6329325c99fbd9529ed978cbd7e31d4b01b4008
      esp.testa: 85c17793b77881c53d19017d9d0f1e6fb98b7ddcab54a5f24b05ed1793103c87
      esp.testb: 1f8f7a392c6d4979a5592a5794eed43d7869b46da6851bbcde99714149f1d016

splits:
  train: esp.train
  dev: esp.testa
  test: esp.testb
