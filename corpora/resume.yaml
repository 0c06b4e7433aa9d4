title: Resume NER (Chinese named entities)
credit: >-
  Zhang and Yang (2018), "Chinese NER Using Lattice LSTM"
licence: none stated

downloads:
  - url: https://raw.githubusercontent.com/luopeixiang/named_entity_recognition/8073771816613d84274e7528e07026f620041558/ResumeNER/
    files:
      train.char.bmes: 93b9bb0be5dd4730121587f9dc1378de3fbbe55cba1c575edec271f822c27be7
      dev.char.bmes: 1b0d67153e6e8543e9444936ed1b107bd843078c282533898085e1a9aa293952
      test.char.bmes: c4a9f42622819a4b59f66e184d446ebfa89b2f1dbba06e11d70675e59fe7e79b

splits:
  train: train.char.bmes
  dev: dev.char.bmes
  test: test.char.bmes
