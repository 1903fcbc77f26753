"""Searches for queries on bitmaps of documents. Nothing here knows a store or a word."""
