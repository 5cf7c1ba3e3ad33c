"""Playing Zatre: the engine, games between people, and mail in both directions."""
