"""Changes to a corpus: documents in and out, and vocabularies."""
