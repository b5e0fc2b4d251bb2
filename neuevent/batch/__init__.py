"""Prediction over large inputs: shards, worker processes, Dask and resuming.

No module here imports torch before a model is needed.
"""
