"""What a round of review gains: python benchmarks/review.py CORPUS [GOLD_LIST]

The top 300 terms of the corpus's text are decided by its gold list. Prints the precision of the next 300, as they
were and after training on the decisions.
"""

import sys

from crfterm import extract, read, read_terms, train_from_terms

ROUND = 300

if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    documents = list(read(sys.argv[1]))
    gold = {term.casefold() for term in read_terms(sys.argv[-1], verbatim=True)}
    listed = [term.term for term in extract(documents, top=2 * ROUND)]
    tagger = train_from_terms(documents, decisions={term: term.casefold() in gold for term in listed[:ROUND]})
    after = [term.term for term in extract(documents, tagger, known=listed[:ROUND], top=ROUND)]
    for name, terms in (("before", listed[ROUND:]), ("after", after)):
        print(f"{name}\t{100 * sum(term.casefold() in gold for term in terms) / len(terms):.1f}")
