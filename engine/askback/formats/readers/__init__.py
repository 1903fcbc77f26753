"""A module for each format of documents. Each has `read(source, columns)`."""
