"""The words that the store, the workflows and the views share."""
