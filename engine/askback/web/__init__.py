"""`askback serve`: the Python API as JSON, and the page in `static/` that calls it. It holds no logic."""
