"""Relations between entities: stated in a sentence, suggested by co-occurrence, or learned."""
