"""Term lists and termbases, in and out."""
