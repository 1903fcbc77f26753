"""Routing and filtering: saved queries and profiles are applied to the documents that a load brings."""
