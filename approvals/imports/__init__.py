"""Reading files into proposals."""
