"""Collections that hold documents in more than one language."""

from collections.abc import Sequence

from crfterm.document import Document
from crfterm.languages.identify import UNSPACED, identify, identify_among, language_code
from crfterm.tagger import Tagger


def by_language(
    documents: Sequence[Document], given: str | None = None, tagger: Tagger | None = None
) -> dict[str, list[Document]]:
    """The documents of each language, the one with the most text first. A language that is given is that of all.

    A model's language comes first, and takes all that is written in its kind of script.
    """
    of_model = tagger.language if tagger else None
    if given:
        return {of_model or language_code(given): list(documents)}
    usual = of_model or identify([document.masked() for document in documents])
    groups: dict[str, list[Document]] = {}
    for document in documents:
        own = usual if document.given_tokens and of_model else identify_among(document.masked(), usual)
        alike = of_model and (own in UNSPACED) == (usual in UNSPACED)
        groups.setdefault(usual if alike else own, []).append(document)
    # A Chinese character says as much as three letters.
    sizes = {code: sum(len(d.text) for d in own) * (3 if code in UNSPACED else 1) for code, own in groups.items()}
    return {code: groups[code] for code in sorted(groups, key=lambda c: (c != of_model, -sizes[c]))} or {usual: []}
