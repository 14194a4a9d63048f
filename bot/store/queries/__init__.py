"""Every question that the workflows ask of the database, by name. A transaction offers them."""
