"""Puts the client's credentials where an operation wants them."""

import base64
import math
import re
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from functools import cache
from inspect import isawaitable
from urllib.parse import quote

from .errors import ArgumentError
from .models import Model, member
from .operations import Json, Operation, Scheme
from .options import AsyncTokenProvider, Attempt, ClientCredentials
from .request import Outgoing, resolve
from .styles import escape

_RENEWAL_MARGIN_SECONDS = 30
_COOKIE_OCTETS = "!#$%&'()*+/:<=>?@[]^`{|}"


class Grant(Model):
    access_token: str


TOKEN_REQUEST = Operation("OAuth2 token", "POST /", Json(Grant), idempotent=True)


@cache
def _keep_out_of_logs(parameter: str) -> None:
    """httpx2 logs every URL, query and all."""
    import logging

    value = re.compile(rf"([?&]{re.escape(parameter)}=)[^&\s]*")

    def mask(record: logging.LogRecord) -> bool:
        record.msg, record.args = value.sub(r"\1***", record.getMessage()), None
        return True

    logging.getLogger("httpx2").addFilter(mask)


def _basic_value(username: str, password: str) -> str:
    return base64.b64encode(f"{username}:{password}".encode()).decode()


def token_request(client: ClientCredentials, base_url: str, spec_url: str) -> Outgoing:
    if not (url := client.token_url or spec_url):
        raise ArgumentError("client_credentials needs a token_url")
    scope = f"&scope={escape(' '.join(client.scopes))}" if client.scopes else ""
    basic = _basic_value(escape(client.client_id), escape(client.client_secret))
    headers = {
        "accept": "application/json",
        "authorization": f"Basic {basic}",
        "content-type": "application/x-www-form-urlencoded",
    }
    content = f"grant_type=client_credentials{scope}".encode()
    return Outgoing("POST", resolve(base_url, url), headers, content=content)


class GrantedToken:
    """An OAuth2 token. Concurrent calls share one request for it."""

    def __init__(
        self, fetch: Callable[[], Awaitable[Grant]], lock: AbstractAsyncContextManager[object]
    ) -> None:
        self._fetch = fetch
        self._lock = lock
        self._token = ""
        self._renew_at = -math.inf

    async def __call__(self, _: Attempt) -> str:
        async with self._lock:
            if time.monotonic() >= self._renew_at:
                grant = await self._fetch()
                seconds = math.inf
                with suppress(TypeError, ValueError):
                    seconds = float(member(grant, "expires_in"))
                usable = max(seconds - _RENEWAL_MARGIN_SECONDS, seconds / 2)
                self._token, self._renew_at = grant.access_token, time.monotonic() + usable
            return self._token

    def forget(self, header: str) -> None:
        if header == f"Bearer {self._token}":
            self._renew_at = -math.inf


@dataclass(repr=False)
class Credentials:
    token: str | AsyncTokenProvider | None
    basic: tuple[str, str] | None
    api_keys: Mapping[str, str]
    schemes: Mapping[str, Scheme]

    async def apply(
        self, outgoing: Outgoing, alternatives: Sequence[Sequence[str]], attempt: Attempt
    ) -> Outgoing:
        """A copy with the first alternative that the client has every credential for."""
        signed = outgoing.copy()
        for name in next((names for names in alternatives if all(map(self._secret, names))), ()):
            secret, scheme = self._secret(name), self.schemes[name]
            given = secret(attempt) if callable(secret) else secret
            value = f"{scheme.prefix}{await given if isawaitable(given) else given}"
            if scheme.place == "header":
                signed.set_headers({scheme.name: value})
            elif scheme.place == "query":
                _keep_out_of_logs(escape(scheme.name))
                signed.query.append(f"{escape(scheme.name)}={escape(value)}")
            else:
                signed.cookies.append(f"{scheme.name}={quote(value, safe=_COOKIE_OCTETS)}")
        return signed

    def forget(self, sent: Outgoing) -> bool:
        """After a 401: forgets the OAuth2 token that was sent, and says whether there was one."""
        if isinstance(self.token, GrantedToken) and "authorization" in sent.headers:
            self.token.forget(sent.headers["authorization"])
            return True
        return False

    def _secret(self, name: str) -> str | AsyncTokenProvider | None:
        credential = self.schemes[name].credential
        if credential == "basic":
            return _basic_value(*self.basic) if self.basic else None
        return self.token if credential == "token" else self.api_keys.get(name)
