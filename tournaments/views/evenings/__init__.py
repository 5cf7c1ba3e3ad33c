"""The pages of an event at real tables."""
