"""Counting, and the measures that are pure functions of counts."""
