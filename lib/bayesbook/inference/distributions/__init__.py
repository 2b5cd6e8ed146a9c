"""The distributions, one to a file. ``base`` has the methods that they share."""
