"""Glossaries and paraphrases from parallel text."""
