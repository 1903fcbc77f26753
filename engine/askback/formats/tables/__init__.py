"""Rows and columns, whatever file they came from, and how they become records."""
