"""Servers that keep each message in a folder, and know no threads: all of them but Gmail."""
