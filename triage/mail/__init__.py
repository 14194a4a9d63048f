"""Reading mail: from raw bytes to what its author wrote."""
