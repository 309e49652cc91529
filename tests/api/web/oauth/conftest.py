import pytest

from tests.support.oauth import Frontend


@pytest.fixture
def frontend(ben):
    return Frontend(ben)
