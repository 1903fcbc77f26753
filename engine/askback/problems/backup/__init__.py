"""`db backup` and `db restore`: a corpus to a file and back, over Bolt, into any server and namespace."""
