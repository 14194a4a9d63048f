"""The edge to Google: OAuth, Gmail, Calendar and Pub/Sub."""
