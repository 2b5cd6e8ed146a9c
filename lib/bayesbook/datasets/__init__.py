"""The published data sets."""

from .published import load_data

__all__ = ["load_data"]
