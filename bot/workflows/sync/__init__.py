"""Reading a mailbox: what changed, then the messages, in short slices within the quota."""
