"""Measures the speed that docs/performance.md promises. Run it with scripts/benchmark."""
