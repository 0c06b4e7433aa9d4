"""Documents as people have them, read for their prose."""
