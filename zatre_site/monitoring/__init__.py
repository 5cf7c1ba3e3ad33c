"""How the site is doing: the health check, the status page, metrics and logs."""
