"""Documents, the schema learned from them, and their projection to graphs."""
