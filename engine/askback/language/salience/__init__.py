"""Which sentences of a text could stand for all of it."""
