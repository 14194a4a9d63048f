"""Which of our errors each of Google's answers is.

Google's own messages can quote mail, so only its status and reason codes are passed on.
"""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from bot.clock import system_clock
from bot.domain.mailbox_errors import (
    AccessRevoked,
    MailboxError,
    NotFound,
    RateLimited,
    Refused,
    Unavailable,
)


class WrongClient(AccessRevoked):
    """The OAuth client is at fault, so connecting again would not help."""


class AlreadyExists(Refused):
    pass


class TimedOut(Unavailable):
    pass


RECONNECT = "Connect Gmail again, from the Home tab or with `inboxcue init`"

_LIMITS = {
    "rateLimitExceeded",
    "userRateLimitExceeded",
    "dailyLimitExceeded",
    "quotaExceeded",
    "RESOURCE_EXHAUSTED",
}
_MISSING_SCOPE = f"A permission that Inboxcue needs is missing. {RECONNECT}, and tick every box."
_API_DISABLED = (
    "A Google API is switched off in the OAuth client's project. Enable the Gmail API, and the"
    " Calendar API if you use it, at https://console.cloud.google.com/apis/library."
)
_BLOCKED = (
    "Your Google Workspace blocks this app. Ask an administrator to trust its client ID under"
    " Security > API controls."
)
_WRONG_CLIENT = (
    "Google does not accept the OAuth client. Check GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET."
)
_REMEDIES = {
    "insufficientPermissions": _MISSING_SCOPE,
    "ACCESS_TOKEN_SCOPE_INSUFFICIENT": _MISSING_SCOPE,
    "invalid_scope": _MISSING_SCOPE,
    "accessNotConfigured": _API_DISABLED,
    "SERVICE_DISABLED": _API_DISABLED,
    "domainPolicy": _BLOCKED,
    "admin_policy_enforced": _BLOCKED,
    "access_denied": _BLOCKED,
    "unauthorized_client": f"Access was granted to a different OAuth client. {RECONNECT}.",
    "invalid_grant": (
        f"Google access has expired or was revoked. {RECONNECT}. If this happens every seven"
        " days, the Google app is still in Testing: publish it."
    ),
}
_CODE = re.compile(r"[A-Za-z_]{1,40}")
_RETRY_TIME = re.compile(r"Retry after (\d{4}-\d\d-\d\dT[\d:.]{8,15}Z)")


def error_for(status: int, headers: Mapping[str, str], body: bytes) -> MailboxError:
    codes, message = _explanation(body)
    text = f"Google answered {status}" + (f" ({codes[0]})" if codes else "")
    if status == 429 or (status == 403 and _LIMITS.intersection(codes)):
        return RateLimited(text, _retry_after(headers, message))
    if not 400 <= status < 500:
        return Unavailable(text)
    if {"invalid_client", "deleted_client", "disabled_client"}.intersection(codes):
        return WrongClient(_WRONG_CLIENT)
    if remedy := next((_REMEDIES[code] for code in codes if code in _REMEDIES), None):
        return AccessRevoked(remedy)
    if "insufficient authentication scopes" in message.lower():
        return AccessRevoked(_MISSING_SCOPE)
    if "mail service not enabled" in message.lower():
        return AccessRevoked(f"This Google account has no Gmail. {RECONNECT}, with one that has.")
    if status in (404, 410) or (status == 400 and "not a draft" in message.lower()):
        return NotFound(text)
    # Gmail answers this now and then to a sound request. It does not promise that nothing was
    # done, so a send is looked for in its thread before it is tried again.
    if "failedPrecondition" in codes:
        return Unavailable(text)
    # A 401 gets here only with an access token that Google has just issued, so it will pass.
    if status in (401, 408):
        return Unavailable(text)
    return AlreadyExists(text) if status == 409 else Refused(text)


def _explanation(body: bytes) -> tuple[list[str], str]:
    try:
        error: Any = json.loads(body)["error"]
        if isinstance(error, str):
            error = {"status": error}
        causes = [*error.get("errors", ()), *error.get("details", ())]
        codes = [*(cause.get("reason", "") for cause in causes), error.get("status", "")]
        return [code for code in codes if _CODE.fullmatch(code)], str(error.get("message", ""))
    except (ValueError, LookupError, TypeError, AttributeError):
        return [], ""


def _retry_after(headers: Mapping[str, str], message: str) -> float | None:
    if (seconds := headers.get("retry-after", "")).isdecimal():
        return float(seconds)
    # Gmail names the end of a sending cap in the message instead.
    if moment := _RETRY_TIME.search(message):
        return max(0.0, (datetime.fromisoformat(moment[1]) - system_clock()).total_seconds())
    return None
