"""`evaluate`: any result against a reference, or ranking models on judged topics."""
