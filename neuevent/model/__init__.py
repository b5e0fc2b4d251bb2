"""A whole system: its config, its training, its directory and its predictions."""
