"""Feature sets shipped with crfterm."""
