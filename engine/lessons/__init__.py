"""Lessons turn a fitted model into steps."""
