import pytest

from tests.support.clubs import club_of


@pytest.fixture
def club(ada, bo, cy):
    """Kept by Ada, with Bo and Cy in it."""
    return club_of(ada, bo, cy)
