"""Request builders, made once a process from the discovery documents that the library bundles."""

from functools import cache
from typing import Any

from googleapiclient.discovery import build

# Given no transport, the library would go looking for default credentials.
_NEVER_USED = object()


@cache
def resource(service: str, version: str, endpoint: str, *path: str) -> Any:
    if path:
        return getattr(resource(service, version, endpoint, *path[:-1]), path[-1])()
    return build(
        service,
        version,
        http=_NEVER_USED,
        client_options={"api_endpoint": endpoint},
        static_discovery=True,
        cache_discovery=False,
    )
