title: ScienceIE (English keyphrases)
credit: >-
  Augenstein, Das, Riedel, Vikraman and McCallum (2017), "SemEval 2017 Task 10: ScienceIE"
licence: none stated

downloads:
  - url: https://github.com/OC-ScienceIE/scienceie17/archive/49c5cc26950b4bf7450e50f5e6d3330e73f5f442.zip
    inside: scienceie17-49c5cc26950b4bf7450e50f5e6d3330e73f5f442/data/train/
    folder: train
    files:
      '*.txt': 0db102042755d3f2de3b8290e935af10420de6037080fb4f807640267ed38a59
      '*.ann': 1ffa67a56b795e4422bb3224cd707cedd545c4ba06643015d76b77dce8ed09b0
  - url: https://raw.githubusercontent.com/ScienceIE/scienceie.github.io/e24517ea1c00d63b94f999e8028643fd24f67544/resources/scienceie2017_dev.zip
    inside: dev/
    folder: dev
    files:
      '*.txt': c8dba04909cd7fc2d1bfdfba69f2058bae279ea2bf9a58d8ca4b5ece1b1b9185
      '*.ann': 8613b2b335f30d4c929936a7a28af2ff225800205943f3485b315100861fe196
  - url: https://raw.githubusercontent.com/ScienceIE/scienceie.github.io/e24517ea1c00d63b94f999e8028643fd24f67544/resources/semeval_articles_test.zip
    inside: semeval_articles_test/
    folder: test
    files:
      '*.txt': 3b7fc5b18fa61b78cad1db974f0b50d46377ed9df3409e2024f9cb0a82d086c4
      '*.ann': 2fed91023a1e58398ef2052ab2d531b47f850ed58230505e175419c35687a40a

# `train` comes from a participant's copy.
splits:
  train: 'train/*.txt'
  dev: 'dev/*.txt'
  test: 'test/*.txt'
