"""Running the site: its servers, beat's scheduler, and the checks before a start."""
