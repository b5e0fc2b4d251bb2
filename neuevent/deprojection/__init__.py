"""From a projected graph to events: which arguments of a trigger belong together."""
