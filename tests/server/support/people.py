"""A browser as the API sees it: requests with a cookie of its own."""

from spieltisch.server.people.cookie import NAME
from spieltisch.server.tokens import new_token


class Device:
    """It sends `Bearer me`. With a `name`, it is a person at once."""

    def __init__(self, client, name=None):
        self.client, self.key = client, new_token()
        if name:
            self.id = self.do("PATCH", "/api/me", name=name)["id"]

    @property
    def headers(self):
        return {"Authorization": "Bearer me", "Cookie": f"{NAME}={self.key}"}

    def ask(self, method, path, **body):
        response = self.client.request(method, path, headers=self.headers, json=body or None)
        self.key = response.cookies.get(NAME, self.key)
        self.client.cookies.clear()
        return response

    def do(self, method, path, **body):
        response = self.ask(method, path, **body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def get(self, path):
        return self.do("GET", path)

    def sit(self, table, seat):
        """Hold the token of a seat at a `TableClient`'s table."""
        return self.do("POST", f"{table.path}/claim", token=table.tokens[seat])["outcome"]
