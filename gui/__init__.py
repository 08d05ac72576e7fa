"""The window. Private: scripts use `stepwood.engine`."""
