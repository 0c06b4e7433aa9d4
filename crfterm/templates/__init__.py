"""Feature sets: columns, the templates that join them, and the features that result."""
