"""Tables: reading them, typing their columns, and the built-in ones."""
