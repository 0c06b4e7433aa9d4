"""Taggers measured against corpora."""
