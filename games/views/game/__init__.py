"""The pages of one game: its table, its moves, its replay and its record."""
