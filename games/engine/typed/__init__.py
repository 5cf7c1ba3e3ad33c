"""The grammar of a move in free words: `tokens` finds its parts, `grammar` joins them, `wording` judges the rest."""
