"""Everything that writes to a mailbox: mail, labels and calendar events."""
