"""Marking a student's predictions, and keeping the record."""
