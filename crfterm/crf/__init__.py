"""The linear-chain CRF: CRFsuite trains it, and NumPy decodes it."""
