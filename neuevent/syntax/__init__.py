"""Sentences, tokens, tags, dependencies and the paths through them."""
