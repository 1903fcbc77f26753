"""`classify`: class profiles are learned from labelled documents, and applied to others."""
