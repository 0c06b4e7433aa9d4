"""What sets texts apart: the vocabulary of each category, and the layers of one document."""
