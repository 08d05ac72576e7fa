"""The vocabulary of a step: text, formulas, tables, figures and gestures, as plain data."""
