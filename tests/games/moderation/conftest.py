import pytest

from tests.support.moderators import moderator, superuser


@pytest.fixture
def mia(db):
    return moderator()


@pytest.fixture
def root(db):
    return superuser()
