title: ACTER 1.5 (English and French terms in four fields)
credit: >-
  Rigouts Terryn, Hoste and Lefever (2020), "In no uncertain terms"
licence: CC BY-NC-SA 4.0

downloads:
  - url: https://github.com/AylaRT/ACTER/archive/f05b09e985cad37eeaa8daa8b3f383197aa5324e.zip
    inside: ACTER-f05b09e985cad37eeaa8daa8b3f383197aa5324e/
    files:
      'en/*/annotated/annotations/sequential_annotations/iob_annotations/without_named_entities/*.tsv': ba83c6daca5dc8f2cffd2864d3c1569a45803654f4f9225525f59ab2960dc4df
      'en/*/annotated/annotations/unique_annotation_lists/*_terms.tsv': 1994198dabf3b824e419622796c656bbbff332a40c36f08b39e446d56ed9c56b
      'en/*/annotated/texts/*.txt': 467efd3c610c0ea92883e1dbf8c5dd013bb457f22d2cf42600793e5bb8642a22
      'fr/*/annotated/annotations/sequential_annotations/iob_annotations/without_named_entities/*.tsv': ab6e14eaf1d3cd2d2e0b47e2cc3b60a580e161c323fa8820f0ed20ef549c9e45
      'fr/*/annotated/annotations/unique_annotation_lists/*_terms.tsv': be3315a4195ad4693b4048f18431a512d16df30191baf1daaa7744d5c61d5098
      'fr/*/annotated/texts/*.txt': 8abf2d58428dce1b0a0d4b53630e9ecc98c21d0d7359b77d1d88580ef2666718

# Without named entities. `train` is corp, equi and wind, each a collection; `test` is htfl.
splits:
  en-train: 'en/[cew]*/annotated/annotations/sequential_annotations/iob_annotations/without_named_entities'
  en-test: en/htfl/annotated/annotations/sequential_annotations/iob_annotations/without_named_entities
  en-test-terms: en/htfl/annotated/annotations/unique_annotation_lists/htfl_en_tokenised_terms.tsv
  en-test-raw: en/htfl/annotated/texts
  en-test-raw-terms: en/htfl/annotated/annotations/unique_annotation_lists/htfl_en_terms.tsv
  fr-train: 'fr/[cew]*/annotated/annotations/sequential_annotations/iob_annotations/without_named_entities'
  fr-test: fr/htfl/annotated/annotations/sequential_annotations/iob_annotations/without_named_entities
  fr-test-terms: fr/htfl/annotated/annotations/unique_annotation_lists/htfl_fr_tokenised_terms.tsv
  fr-test-raw: fr/htfl/annotated/texts
  fr-test-raw-terms: fr/htfl/annotated/annotations/unique_annotation_lists/htfl_fr_terms.tsv
