"""The pure clock, and the outages that stop every clock."""
