"""Times in which the server failed its players. They are credited to every clock."""
