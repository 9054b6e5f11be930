"""What generated code is written in. The package's own module exports what callers need."""

from pydantic import JsonValue

from .clients import AsyncClient, Client
from .codec import Deferred
from .files import File, Upload
from .groups import AsyncGroup, AsyncRawGroup, Group, Member, RawGroup, async_raw, raw
from .models import CONSTANT, ClosedModel, Model, UnknownVariant
from .operations import (
    Body,
    Json,
    Nothing,
    Operation,
    OptionalJson,
    Paging,
    Scheme,
    Service,
    Text,
    cookie,
    form,
    header,
    path,
    query,
)
from .options import CallOptions
from .responses import AsyncDownload, AsyncEventStream, Download, EventStream
from .scalars import Array, Date, DateTime, Exactly, Int, Open, OpenInt, Uuid
from .unions import OneOf

__all__ = [
    "CONSTANT",
    "Array", "AsyncClient", "AsyncDownload", "AsyncEventStream", "AsyncGroup", "AsyncRawGroup",
    "Body", "CallOptions", "Client", "ClosedModel", "Date", "DateTime", "Deferred", "Download",
    "EventStream", "Exactly", "File", "Group", "Int", "Json", "JsonValue", "Member", "Model",
    "Nothing", "OneOf", "Open", "OpenInt", "Operation", "OptionalJson", "Paging", "RawGroup",
    "Scheme", "Service", "Text", "UnknownVariant", "Upload", "Uuid", "async_raw", "cookie", "form",
    "header", "path", "query", "raw",
]  # fmt: skip
