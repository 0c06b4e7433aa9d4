title: cMedQANER (Chinese medical questions and answers)
credit: >-
  Zhang, Jia, Yin, Dong, Gao and Hua (2020), "Conceptualized Representation Learning for Chinese Biomedical Text Mining"
licence: Apache-2.0

downloads:
  - url: https://raw.githubusercontent.com/alibaba-research/ChineseBLUE/52eefc9d5cb1839348546c8a473c633d4d9d60a8/data/cMedQANER/
    files:
      train.txt: f8fb2385e00b91c6062b3ced1fef730c07f793d5a20ed2f3631f96b96e9fd2b2
      dev.txt: 24edab3aa8b7d8c45e638ad4a2e0437c09cbf4ea14d429fc5a4387f2e907f9d6
      test.txt: 68975c9ce692c0d07fe7b2e17762191d2ca55048e6a23819b77de6f943109ffb

splits:
  train: train.txt
  dev: dev.txt
  test: test.txt
