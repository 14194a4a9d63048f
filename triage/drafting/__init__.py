"""Replies in the owner's voice, and the checks that make them safe to approve."""
