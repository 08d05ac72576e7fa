"""The lessons of the linear models chapter."""
