"""The lessons of the ensembles chapter."""
