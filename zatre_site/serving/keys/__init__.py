"""Makes sure that all machines of one database sign with one secret key."""
