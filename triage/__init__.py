"""Decides. The network, the database, the environment and the clock arrive as arguments."""
