"""One widget for each kind of figure."""
