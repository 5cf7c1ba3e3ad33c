"""Finding finished games, downloading them, and games that were played elsewhere."""
