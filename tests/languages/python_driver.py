# SPDX-License-Identifier: Apache-2.0

"""The Python vector driver. Its protocol is in tests/vectors/driver.py.

Calls use the sync client, or the async one if the order has `"async": true` or is to be cancelled.
"""

import asyncio
import base64
import json
import sys
import traceback
from importlib import import_module
from inspect import isawaitable
from pathlib import Path

PACKAGE = Path(sys.argv[1])
TABLE = json.loads((PACKAGE / "driver.json").read_text())
sys.path.insert(0, str(PACKAGE / "src"))
sdk = import_module(TABLE["package"])
rt = import_module(f"{TABLE['package']}.runtime")


class Api:
    def __init__(self, name):
        self.names = TABLE["apis"][name]
        self.module = import_module(f"{TABLE['package']}.{self.names['module']}")

    def type(self, annotation):
        return eval(annotation, {"m": self.module.models, "rt": rt})

    def encode(self, annotation, value):
        return sdk.encode(self.type(annotation), value).decode()

    def argument(self, annotation, text):
        """A value that does not fit is passed on as it is, for the client to refuse."""
        try:
            if "rt.Upload" not in annotation:
                return sdk.decode(self.type(annotation), text)
        except sdk.DecodeError:
            pass
        return json.loads(text)

    def describe(self, typed, value):
        answer = {"outcome": "success", "json": self.encode(typed["type"], value)}
        if isinstance(value, rt.Model):
            fields = type(value).model_fields.items()
            answer["present"] = [
                name if field.alias is None else field.alias
                for name, field in fields
                if vars(value)[name] is not sdk.MISSING
            ]
        if isinstance(value, sdk.UnknownVariant):
            answer["variant"] = "unknown"
        elif value is not None and typed["variants"]:
            fitting = (name for name, type_ in typed["variants"] if self.is_a(type_, value))
            answer["variant"] = next(fitting)
        return answer

    def is_a(self, annotation, value):
        try:
            again = sdk.decode(self.type(annotation), self.encode(annotation, value))
        except sdk.SdkError:
            return False
        return repr(again) == repr(value)


def client_options(order, seen):
    given = order["client"]
    options = {key: given[key] for key in given.keys() & {"token", "headers", "retries"}}
    if "tokens" in given:
        tokens = iter(given["tokens"])
        options["token"] = lambda _: next(tokens)
    if basic := given.get("basic"):
        options["basic"] = basic["username"], basic["password"]
    if oauth := given.get("clientCredentials"):
        options["client_credentials"] = sdk.ClientCredentials(
            oauth["clientId"], oauth["clientSecret"], oauth.get("scopes", ())
        )
    if "timeoutMs" in given:
        options["timeout"] = given["timeoutMs"] / 1000
    return options | {
        "base_url": order.get("baseUrl"),
        "api_keys": given.get("apiKeys"),
        "server_variables": given.get("serverVariables"),
        "on_response": lambda response, _: seen.append(response.status_code),
    }


async def settled(value):
    return await value if isawaitable(value) else value


async def drained(items):
    return [item async for item in items] if hasattr(items, "__aiter__") else list(items)


async def call(api, order):
    operation, seen = api.names["operations"][order["operation"]], []
    is_async = order.get("async") or "cancelAfterMs" in order["client"]
    client = getattr(api.module, "Async" * bool(is_async) + api.names["client"])
    client = client(**client_options(order, seen))
    holder = getattr(client, operation["group"]) if operation["group"] else client
    method = getattr(holder, operation["pages" if order["paginate"] else "method"])
    arguments = {
        keyword: api.argument(type_, order["params"][name]) if name in order["params"] else None
        for name, (keyword, type_) in operation["arguments"].items()
    }
    if order["body"] is not None:
        arguments["body"] = api.argument(operation["body"], order["body"])
    try:
        for _ in range(order["client"].get("repeat", 1)):
            value = await settled(method(**arguments))
            answer = await collect(api, operation, order["paginate"], value, seen)
    except sdk.ApiError as error:
        return api_error(api, operation, error)
    finally:
        await settled(client.aclose() if is_async else client.close())
    return answer | {"seen": seen}


async def collect(api, operation, paginate, value, seen):
    answer = {"outcome": "success"}
    if paginate:
        return answer | {"items": [api.encode(operation["item"], v) for v in await drained(value)]}
    match operation["encoding"]:
        case "events":
            items = [
                f'{{"event": {json.dumps(event.event)}, "id": {json.dumps(event.id)},'
                f' "data": {api.encode(operation["result"]["type"], event.data)}}}'
                for event in await drained(value)
            ]
            return answer | {"items": items}
        case "binary":
            return answer | {"base64": base64.b64encode(await settled(value.read())).decode()}
        case "text":
            return answer | {"text": value}
    may_be_null = operation["result"]["type"].endswith(("| None", "rt.JsonValue"))
    if operation["encoding"] == "none" or (value is None and not (may_be_null and seen[-1] != 204)):
        return {"outcome": "empty"}
    return api.describe(operation["result"], value)


def api_error(api, operation, error):
    answer = failure("error", error) | {
        "status": error.status,
        "headers": dict(error.headers),
        "text": error.body.decode(errors="replace"),
    }
    if error.data is not None:
        statuses = (str(error.status), f"{error.status // 100}XX", "default")
        _, type_, name = next(reply for reply in operation["errors"] if reply[0] in statuses)
        answer |= {"json": api.encode(type_, error.data), "type": name}
    return answer


def failure(outcome, error):
    return {"outcome": outcome, "message": "".join(traceback.format_exception(error))}


def answer_to(order):
    try:
        api = Api(order["api"])
        if order["do"] == "decode":
            typed = api.names["schemas"][order["schema"]]
            return api.describe(typed, sdk.decode(api.type(typed["type"]), order["json"]))
        patience = order["client"].get("cancelAfterMs")
        return asyncio.run(asyncio.wait_for(call(api, order), patience and patience / 1000))
    except sdk.DecodeError as error:
        return failure("decode", error)
    except sdk.ArgumentError as error:
        return failure("argument", error)
    except sdk.TransportError as error:
        return failure("timeout" if error.timed_out else "transport", error)
    except TimeoutError as error:
        return failure("cancelled", error)
    except Exception as error:
        return failure("crash", error)


for line in sys.stdin:
    print(json.dumps(answer_to(json.loads(line))), flush=True)
