"""What players say to each other, and what they note for themselves."""
