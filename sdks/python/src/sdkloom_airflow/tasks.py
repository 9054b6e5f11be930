# SPDX-License-Identifier: Apache-2.0

"""Execution clients for one task."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import Attempt
from .execution import API_VERSION, AsyncExecutionClient, ExecutionClient
from .runtime.options import ResponseHook
from .tokens import TaskToken

if TYPE_CHECKING:
    import httpx2


def task_client(base_url: str, token: str, **options: Any) -> ExecutionClient:
    """A client that keeps fresh the `token` of a job's command. It takes any client option."""
    return ExecutionClient(base_url, **_refreshing(token, **options))


def async_task_client(base_url: str, token: str, **options: Any) -> AsyncExecutionClient:
    """A client that keeps fresh the `token` of a job's command. It takes any client option."""
    return AsyncExecutionClient(base_url, **_refreshing(token, **options))


def older_api_version(response: httpx2.Response, asked: str = API_VERSION) -> str | None:
    """The version that the server answered with, if it silently fell back from `asked`."""
    answered: str = response.headers.get("Airflow-API-Version", "")
    return answered if answered and answered < asked else None


def _refreshing(
    first: str, on_response: ResponseHook | None = None, **options: Any
) -> dict[str, Any]:
    token = TaskToken(first)

    def observe(response: httpx2.Response, attempt: Attempt) -> None:
        token.observe(response)
        if on_response:
            on_response(response, attempt)

    return options | {"token": token.current, "on_response": observe}
