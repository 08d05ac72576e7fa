"""The lessons of the evaluation chapter."""
