"""Which documents have which terms, in memory."""
