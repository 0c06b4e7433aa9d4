"""Scores against gold. This package knows spans, and nothing of taggers."""
