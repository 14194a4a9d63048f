"""What time alone brings, and watching over ourselves."""
