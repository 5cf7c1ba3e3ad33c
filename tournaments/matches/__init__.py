"""Club against club. Once both line-ups are in, a match is played as one tournament of one round."""
