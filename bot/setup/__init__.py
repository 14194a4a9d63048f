"""Guided set-up, and the checks that `init` and `doctor` share."""
