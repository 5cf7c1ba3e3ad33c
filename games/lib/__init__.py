"""Machinery that knows nothing of Zatre's rows: leases, wake-ups, locks, child processes, rate limits, text."""
