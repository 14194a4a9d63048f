web: inboxcue run
worker: inboxcue run
jobs: inboxcue worker
