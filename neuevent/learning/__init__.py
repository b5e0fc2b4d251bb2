"""Classifiers, their training, and the neural parts that they share."""
