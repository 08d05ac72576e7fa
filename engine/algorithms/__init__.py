"""The mathematics: arrays in, a model with its evidence out. No prose and no drawing."""
