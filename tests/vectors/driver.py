# SPDX-License-Identifier: Apache-2.0

"""Talks to a language's driver: a line of JSON in, a line of JSON out.

A driver asserts nothing, and uses only the generated package's public API. Values travel as JSON
*text* inside the lines, so that no driver's own parser can round them.

Orders
    {"do": "decode", "api", "schema", "json"}
        Decode as `Api.schemas[schema]`, and encode again.
    {"do": "call", "api", "operation": "<group>.<name>", "baseUrl", "params", "body", "paginate", "client"}
        `params` is by IR name. A file, or a text or binary body, is a JSON string. `body` may be null.
        `client` may hold `token`, `tokens` (a provider that gives one per attempt), `basic`
        {username, password}, `apiKeys`, `clientCredentials` {clientId, clientSecret, scopes},
        `headers`, `serverVariables`, `timeoutMs`, `retries`, `cancelAfterMs` and `repeat`
        (calls on one client; the last is reported). `baseUrl` may be absent.

Answers
    `outcome`: success, empty, error, decode, argument, timeout, transport, cancelled or crash.
    `json`: the value encoded again. `text` or `base64`: a body that is not JSON.
    `variant`: of a union, the IR's name for it, or "unknown".
    `present`: of a model, the wire names of the fields that are not absent.
    `items`: JSON texts, of each page item or of each event as {event, id, data}.
    `seen`: after a call that succeeds, the status of each attempt, from the response hook.
    `message`: of a failure, all that printing the error shows.
    An `error` has `status`, `headers` (lower-case names), `text`, and, if the body has its
    declared type, `json` and the IR's name for that `type`.
"""

import json
import select
import subprocess

from tests.generating import generate_package
from tests.languages import toolchain


class Driver:
    def __init__(self, language, specs, root):
        self.workspace = generate_package(language, specs, root)
        self.package = root / language
        apis = [self.workspace.api(name) for name in specs]
        command = toolchain(language).build_driver(
            self.package, self.workspace.target(language), apis
        )
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def ask(self, **order):
        self._process.stdin.write(json.dumps(order).encode() + b"\n")
        self._process.stdin.flush()
        if not select.select([self._process.stdout], [], [], 120)[0]:
            self._process.kill()
        line = self._process.stdout.readline()
        assert line, "the driver died or hung"
        return json.loads(line)

    def decode(self, api, schema, value):
        return self.ask(do="decode", api=api, schema=schema, json=json.dumps(value))
