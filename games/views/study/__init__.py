"""Learning from a revealed game: its puzzles, and moves laid freely."""
