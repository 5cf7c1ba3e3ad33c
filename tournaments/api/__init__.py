"""The JSON routes for clubs and tournaments."""
