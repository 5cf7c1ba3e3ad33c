"""Work that no request asks for: the sweep, bots' turns, and tidying up."""
