"""Rate limits, counted in the database so that they hold across machines."""
