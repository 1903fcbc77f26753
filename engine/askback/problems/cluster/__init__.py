"""`cluster`: groups of documents, each with the query that finds it.

`vectors` and `partition` find the groups in a sample, `labels` has `describe` name them, and `clustering`
carries both over to all documents.
"""
