"""Term lists, and taggers trained from them."""
