"""Reading Gmail: what changed, then the messages themselves, in short slices within the quota."""
