"""Nested events from biomedical text."""

from neuevent import notebook

notebook.install()
