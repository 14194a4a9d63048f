"""Acts: reads Gmail, asks the owner in Slack, and sends what the owner approved."""
