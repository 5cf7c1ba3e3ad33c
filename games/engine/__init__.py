"""The rules of Zatre. Pure: no Django, no clock, no I/O and no hidden randomness."""
