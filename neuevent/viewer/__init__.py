"""Events drawn over their text, as one HTML page that needs no network."""

from neuevent.viewer.page import notebook_html, render

__all__ = ["notebook_html", "render"]
