"""The edge to model servers."""
