"""A module for each format of vocabularies. Each has `read(source)`."""
