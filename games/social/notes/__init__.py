"""What a player jots down about a game, for their own eyes."""
