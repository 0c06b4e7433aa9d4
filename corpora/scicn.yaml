title: SciCN (Chinese scientific terms)
credit: >-
  Yang, Ji, Li, Ma and Yu (2024), "SciCN: A Scientific Dataset for Chinese Named Entity Recognition"
licence: none stated

downloads:
  - url: https://raw.githubusercontent.com/yangjingla/SciCN/880d8f08fa0c39900a56593883ed59340da8b772/data/
    files:
      SciCN_NER/test.char.bio: a5616395edfce03459f38b0036c3bd221ead9dcc630031a24c5bf4d272741844
      SciCN_NER/dev.char.bio: 36d0ffdeef6a43edb9348a1b6d8c933f21d2bb8a176a633e948fffab4b6a5254

# The publisher's training file is not used. Here, `train` is the publisher's test file, and `dev` is scored.
splits:
  train: SciCN_NER/test.char.bio
  dev: SciCN_NER/dev.char.bio
