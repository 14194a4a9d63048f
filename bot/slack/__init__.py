"""The edge to Slack: the Web API client and every view."""
