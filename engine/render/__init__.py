"""Lays content out as drawings, for the screen and for files alike."""
