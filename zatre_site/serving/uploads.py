"""What a request may take of a web server before the site sees it. `up` and `web` share these limits."""

LARGEST_BODY = 32 * 1024**2
TOO_LARGE = f"A request may be at most {LARGEST_BODY // 1024**2} MB.\n"
MAX_HEADER_BYTES = 32 * 1024
PATIENCE_SECONDS = 30
"""How long a client may be silent."""
MOST_WAITING = 200
"""Past this many clients for which a process waits, the one that has been silent longest makes room."""
