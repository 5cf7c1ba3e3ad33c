"""The review of a revealed game: the best moves, the points missed, and luck against play."""
