"""What is kept of past play: the archive, ratings, reviews, and what a restore has lost."""
