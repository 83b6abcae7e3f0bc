"""An app whose looks at the due notices are made by the test."""

import contextlib

from spieltisch.server.turn_notices.schedule import GRACE_LOOKS
from tests.server.support.client import ANN, BEN, TableClient, app_client, eventually
from tests.server.support.people import Device
from tests.server.turn_notices.mock_service import Subscriber

PUSH = "/api/me/push"


class Site:
    def __init__(self, client, clock):
        self.client, self.clock = client, clock
        self._notices = client.app.state.turn_notices
        self._tables = []

    def table(self, seats=(ANN, BEN), **more):
        self._tables.append(TableClient(self.client, seats=seats, **more))
        return self._tables[-1]

    def subscribed(self, table, seat, service, **more):
        """A new person who holds the seat, and their subscription."""
        device = Device(self.client, "Someone")
        device.sit(table, seat)
        return device, subscribe(device, service, **more)

    def look(self, times=GRACE_LOOKS + 1):
        for _ in range(times):
            self.client.portal.call(self._notices.look)

    def settle(self):
        """Wait until nothing is being sent."""
        eventually(lambda: not self._notices._sending._tasks)

    def after(self, seconds):
        """Move the clock, and send all that is due then."""
        self.clock.advance(seconds)
        self.look()
        self.settle()

    def clear(self):
        while self._tables:
            table = self._tables.pop()
            self.client.delete(table.path, headers=table.host)
        self.settle()


@contextlib.contextmanager
def running_site(data, clock, club):
    with app_client(data, club=club) as client:
        yield Site(client, clock)


def subscribe(device, service, **more):
    subscriber = Subscriber(service)
    device.do("PUT", PUSH, **subscriber.as_json(), **more)
    return subscriber
