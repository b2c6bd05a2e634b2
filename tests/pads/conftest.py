import pytest

from tests.support.pads import start


@pytest.fixture
def pad(ada):
    """Two rounds, kept by Ada. The other two are only names."""
    return start(ada, "Ada", "Bo", "Grandpa")
