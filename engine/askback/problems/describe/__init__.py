"""`describe`: from a subset of documents to the query that finds them.

`index/` knows which documents have which terms, `fit/` searches for queries on bitmaps of them,
and the modules here turn a user's request into that search, and its outcome into a result.
"""
