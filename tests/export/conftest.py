from tests.load.conftest import empty, other, reused  # noqa: F401
