# SPDX-License-Identifier: Apache-2.0

"""What generated clients do beyond the vectors."""

import asyncio
import io
import pickle
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.languages.python import check_programs
from tests.vectors.server import Server

AGAIN = {"status": 503, "headers": {"Retry-After": 0}}
GRANT = {"status": 200, "json": {"access_token": "a"}, "delayMs": 100}


def test_a_raw_call_gives_the_reply_even_if_it_does_not_decode(sdk):
    reply = {"status": 200, "json": [{}], "headers": {"X-Trace": "t"}}
    with Server([reply]) as server, sdk.shop.ShopClient(server.url, timeout=None) as client:
        response = client.raw.orders.list()
    assert response.http.elapsed.total_seconds() > 0
    assert (response.status, response.headers["x-trace"], response.http.text) == (200, "t", "[{}]")
    with pytest.raises(sdk.DecodeError, match=r"^\$\[0\]\.orderId"):
        _ = response.data


def test_an_async_raw_call_with_an_async_token(sdk, m):
    async def token(attempt):
        return attempt.path

    async def call(url):
        async with sdk.shop.AsyncShopClient(url, token=token) as client:
            return await client.raw.orders.save(7, m.Order(order_id=7))

    with Server([{"status": 200, "json": {"orderId": 8}}]) as server:
        assert asyncio.run(call(server.url)).data.order_id == 8
    assert server.requests[0].headers["Authorization"] == "Bearer /orders/7"


def test_call_options_add_to_the_clients(sdk):
    seen = []
    options = sdk.CallOptions(headers={"B": "2"}, retries=0, on_response=lambda *_: seen.append(2))
    with Server([AGAIN]) as server:
        client = sdk.shop.ShopClient(
            server.url, headers={"A": "1"}, on_response=lambda *_: seen.append(1)
        )
        with client, pytest.raises(sdk.ServerError):
            client.orders.list(options=options)
    assert seen == [1, 2]
    assert [server.requests[0].headers[name] for name in "AB"] == ["1", "2"]


def test_an_error_has_a_class_for_its_status_and_survives_pickling(sdk):
    http = httpx2.Client(transport=httpx2.MockTransport(lambda _: httpx2.Response(409, text="no")))
    client = sdk.shop.ShopClient("http://shop.invalid", http_client=http)
    with client, pytest.raises(sdk.ConflictError) as raised:
        client.orders.list()
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy), copy.body) == (sdk.ConflictError, "list: HTTP 409", b"no")
    assert not http.is_closed


def test_a_bad_argument_is_refused_before_sending(sdk, m):
    order = m.Order(order_id=1, parts=[1])
    order.parts.append(object())
    with Server() as server, sdk.shop.ShopClient(server.url) as client:
        for arguments in (("7", m.Order(order_id=1)), (7, m.Cash()), (7, order)):
            with pytest.raises(sdk.ArgumentError):
                client.orders.save(*arguments)
        with pytest.raises(sdk.ArgumentError, match="binary mode"):
            client.files.scan(io.StringIO("text"))
    assert server.requests == []


@pytest.mark.parametrize("name", ["ShopClient", "AsyncShopClient"])
@pytest.mark.parametrize("method", ["scan", "attach"])
def test_an_open_file_is_sent_whole_on_each_attempt(sdk, name, method, tmp_path):
    content = bytes(range(256)) * 1000
    (path := tmp_path / "a.pdf").write_bytes(content)

    async def send(client, file):
        sent = client.files.scan(file) if method == "scan" else client.files.attach(file=file)
        if name == "ShopClient":
            return client.close()
        async with client:
            await sent

    with Server([AGAIN, {"status": 204}]) as server, path.open("rb") as file:
        asyncio.run(send(getattr(sdk.shop, name)(server.url), file))
    assert [content in request.body for request in server.requests] == [True, True]
    assert (b'filename="a.pdf"' in server.requests[0].body) == (method == "attach")


def test_threads_share_one_request_for_an_oauth_token(sdk):
    credentials = sdk.ClientCredentials("id", "s3cret")
    with (
        Server([GRANT, {"status": 200, "json": []}]) as server,
        ThreadPoolExecutor(4) as pool,
        sdk.shop.ShopClient(server.url, client_credentials=credentials) as client,
    ):
        assert list(pool.map(lambda _: client.orders.list(), range(4))) == [[]] * 4
    assert [request.target for request in server.requests] == ["/token", *["/orders"] * 4]


def test_the_http_clients_own_credentials_stay_on_their_origin(sdk):
    http = httpx2.Client(auth=("user", "s3cret"), headers={"X-Key": "s3cret"})
    with (
        http,
        Server([{"status": 200, "json": []}]) as other,
        Server([{"status": 302, "headers": {"Location": other.url}}]) as server,
    ):
        sdk.shop.ShopClient(server.url, http_client=http).orders.list()
    for name in ("Authorization", "X-Key"):
        assert name in server.requests[0].headers and name not in other.requests[0].headers


def test_printing_shows_no_credential(sdk):
    secret = {"k": "s3cret"}
    with sdk.shop.ShopClient("http://shop.invalid", token="s3cret", headers=secret) as client:
        shown = [client, sdk.CallOptions(headers=secret)]
        assert "s3cret" not in repr([*shown, sdk.ClientCredentials("id", "s3cret")])


@pytest.mark.slow
def test_a_type_checker_sees_through_raw_calls_and_catches_mistakes(shop_package):
    # Under --strict, an `ignore` that silences nothing is itself an error.
    program = """
from typing import assert_type
from shop_client import MISSING, Response, decode
from shop_client.shop import AsyncShopClient, ShopClient, models as m

async def use(client: ShopClient, other: AsyncShopClient, order: m.Order) -> None:
    assert_type(client.orders.list(), list[m.Order])
    assert_type(client.raw.orders.save(1, order), Response[m.Order])
    assert_type((await other.raw.orders.save(1, order)).data, m.Order)
    assert_type(decode(m.Payment, ""), m.Payment)
    if order.note is not MISSING:
        assert_type(order.note, str | None)
    client.raw.orders.save("1", order)  # type: ignore[arg-type]
    m.Order(orderId=1)  # type: ignore[call-arg]
    ShopClient(tokn="")  # type: ignore[call-arg]
"""
    check_programs(shop_package, [program])


def test_an_api_key_in_the_query_stays_out_of_the_log(sdk, caplog):
    caplog.set_level("INFO")
    with Server() as server, sdk.shop.ShopClient(server.url, api_keys={"key": "s3cret"}) as client:
        client.orders.stock()
    assert server.requests[0].target == "/stock?key=s3cret"
    assert "/stock?key=***" in caplog.text and "s3cret" not in caplog.text
