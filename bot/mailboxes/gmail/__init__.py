"""Gmail and Google Calendar through their APIs, with OAuth and Pub/Sub."""
