"""Parallel text in: translation memories, gettext files, columns and line-aligned files."""
