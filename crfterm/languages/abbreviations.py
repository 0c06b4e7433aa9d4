"""What looks like an abbreviation, and of what."""

import regex

_SHORT = regex.compile(r"(?=(?:.*\p{Lu}){2})[\p{Latin}\p{Greek}][\p{Latin}\p{Greek}\d&/+.-]{1,11}")


def is_short_form(text: str) -> bool:
    return len(text) <= 12 and _SHORT.fullmatch(text) is not None


def abbreviates(short: str, term: str) -> bool:
    """Schwartz and Hearst's test: its letters occur in the term in order, and the first starts the term.

    A Chinese term cannot be compared with Latin letters, and passes.
    """
    if regex.search(r"\p{Han}", term) and not regex.search(r"\p{Han}", short):
        return True
    letters, rest = [c for c in short.removesuffix("s").lower() if c.isalnum()], iter(term.lower())
    starts = term[0].lower() == letters[0] or not short.isascii()
    return starts and len(term) > len(short) and all(letter in rest for letter in letters)
