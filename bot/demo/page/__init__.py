"""The demo's page: the owner's Slack beside their mailbox."""
