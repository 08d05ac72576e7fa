"""Figures, tables, formulas and whole lessons into files."""

from .job import FORMATS, PICTURE_FORMATS, Export, format_of
from .style import PRESETS, Style

__all__ = ["FORMATS", "PICTURE_FORMATS", "PRESETS", "Export", "Style", "format_of"]
