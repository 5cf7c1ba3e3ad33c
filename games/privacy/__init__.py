"""What the site holds about a player: handing it over, and forgetting it."""
