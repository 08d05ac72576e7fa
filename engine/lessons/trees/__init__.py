"""The lessons of the trees chapter."""
