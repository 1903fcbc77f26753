from tests.query.papers import papers  # noqa: F401 - a fixture
