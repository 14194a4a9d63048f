"""Everything that writes to Google: replies, labels and calendar events."""
