"""Sentences, tokens, usual forms and parts of speech."""
