"""The OpenAPI document that the daemon serves."""

import json
import re

import jsonschema
from daemon_support import Client


class Description:
    """The daemon's OpenAPI document, against which exchanges are checked."""

    def __init__(self, daemon, watching=None):
        """With a monkeypatch, it checks each later exchange on a route of contests."""
        self.api = daemon.get("/openapi.json")
        self.resolver = jsonschema.RefResolver.from_schema(self.api)
        self.operations = {
            (m, path): o for path, os in self.api["paths"].items() for m, o in os.items()
        }
        self.watched = set()
        if watching:
            watching.setattr(Client, "request", self.watch(Client.request))

    def watch(self, send):
        def request(client, method, path, body=None, headers=None):
            reply = send(client, method, path, body, headers)
            for route in self.tagged("contests"):
                pattern = re.sub(r"{\w+}", "[^/]+", route[1]) + r"(\?.*)?"
                asked = route[0] == method.lower() and re.fullmatch(pattern, f"/api/v1/{path}")
                if asked and reply.status < 300:
                    self.check_exchange(route, body and json.loads(json.dumps(body)), reply)
                    self.watched.add(route)
            return reply

        return request

    def tagged(self, tag):
        return {route for route, about in self.operations.items() if tag in about.get("tags", [])}

    def check(self, schema, value):
        jsonschema.Draft202012Validator(schema, resolver=self.resolver).validate(value)

    def check_exchange(self, route, body, reply):
        operation = self.operations[route]
        if body:
            self.check(operation["requestBody"]["content"]["application/json"]["schema"], body)
        response = operation["responses"][str(reply.status)]
        response = self.resolver.resolve(response["$ref"])[1] if "$ref" in response else response
        ((kind, content),) = response["content"].items()
        assert kind in ("*/*", reply.headers["Content-Type"].split(";")[0])
        self.check(content.get("schema", {}), reply.body)
        assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
