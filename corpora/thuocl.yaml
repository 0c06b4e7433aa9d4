title: THUOCL (Chinese word lists)
credit: >-
  Han, Zhang, Ma, Tu, Guo, Liu and Sun (2016), "THUOCL: Tsinghua Open Chinese Lexicon"
licence: MIT

downloads:
  - url: https://raw.githubusercontent.com/thunlp/THUOCL/a30ce79d895d01ab5132a5c74c29703ff7efb4cc/data/
    files:
      THUOCL_medical.txt: a01f39f1677af0b6a620bbc68bf293e8e436f06248b74adb625cd61d9ad7bbcd
      THUOCL_IT.txt: e8cd42c9f5559735fa3bfb91515cbe051f991efd4a803038a1d5c0da85af3526

splits:
  medical: THUOCL_medical.txt
  it: THUOCL_IT.txt
