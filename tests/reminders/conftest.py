import pytest

from games.reminders import sending


@pytest.fixture
def subscribe(browse, push_service):
    def subscribe(player, **options):
        client = browse(player)
        client.post("/reminders/", push_service.browser(player.name), **options)
        return client

    return subscribe


@pytest.fixture
def remind(push_service):
    """One round of the background task. Returns who was told what."""

    def remind():
        before = len(push_service.got)
        for due in filter(sending.claim, sending.find_due()):
            sending.deliver(due)
        return sorted((each.to, each.message["title"]) for each in push_service.got[before:])

    return remind
