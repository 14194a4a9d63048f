"""Google's consent page, and its token and revocation endpoints."""

import secrets
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from hashlib import sha256

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt
from yarl import URL

from bot.clock import Clock
from bot.demo.google.mailbox import CALENDAR_SCOPES, Grant, Mailbox
from bot.demo.google.wire import Answer, Json, Rejection, api_error

CLIENT_ID = "1234-stand-in.apps.googleusercontent.com"
CLIENT_SECRET = "stand-in-secret"
TOKEN_LIFETIME = timedelta(seconds=3599)
_SERVICE_ACCOUNT = "inboxcue@stand-in.iam.gserviceaccount.com"

Form = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class _Consent:
    mailbox: Mailbox
    scopes: frozenset[str]
    asked: Form


def _refusal(code: str, status: int = 400) -> Rejection:
    return Rejection(Answer.of({"error": code, "error_description": "Bad Request"}, status))


class OAuth:
    def __init__(self, clock: Clock, mailboxes: Mapping[str, Mailbox]) -> None:
        self._clock = clock
        self._mailboxes = mailboxes
        self._codes: dict[str, _Consent] = {}
        self._access_tokens: dict[str, tuple[Grant, datetime]] = {}
        self.signed_in: Mailbox | None = None
        """Who answers the consent page. By default, the first mailbox's owner."""
        self.declined_scopes: set[str] = set()

    def consent(self, asked: Form) -> Answer:
        """The owner agrees at once, so the page is only a redirect."""
        if asked.get("client_id") != CLIENT_ID:
            raise _refusal("invalid_client", 401)
        back = URL(asked.get("redirect_uri", ""))
        if back.scheme != "https" and back.host not in ("127.0.0.1", "localhost"):
            raise _refusal("redirect_uri_mismatch")
        if asked.get("response_type") != "code" or not asked.get("scope") or not self._mailboxes:
            raise _refusal("invalid_request")
        mailbox = self.signed_in or next(iter(self._mailboxes.values()))
        scopes = frozenset(asked["scope"].split()) - self.declined_scopes
        if not mailbox.allows_calendar:
            scopes -= CALENDAR_SCOPES
        result = {"error": "access_denied"}
        if scopes:
            result = {"code": f"4/{secrets.token_urlsafe()}", "scope": " ".join(sorted(scopes))}
            self._codes[result["code"]] = _Consent(mailbox, scopes, asked)
        if "state" in asked:
            result["state"] = asked["state"]
        return Answer(302, headers={"Location": str(back.update_query(result))})

    def token(self, form: Form) -> Json:
        if form.get("grant_type") == "urn:ietf:params:oauth:grant-type:jwt-bearer":
            return self._issue(self._service_account_grant(form.get("assertion", "")))
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            raise _refusal("invalid_client", 401)
        if form.get("grant_type") == "authorization_code":
            return self._redeem(form)
        if form.get("grant_type") != "refresh_token":
            raise _refusal("unsupported_grant_type")
        if grant := self._live_grant(form.get("refresh_token", "")):
            return self._issue(grant)
        raise _refusal("invalid_grant")

    def revoke(self, form: Form) -> Json:
        grant = self._live_grant(form.get("token", ""))
        if not grant or not grant.mailbox:
            raise _refusal("invalid_token")
        # As at Google, this ends every token that the account gave to this client.
        grant.mailbox.revoke()
        return {}

    def authenticate(self, authorization: str) -> Grant:
        issued = self._access_tokens.get(authorization.removeprefix("Bearer "))
        if not issued or issued[0].revoked or issued[1] <= self._clock():
            raise api_error(401, "authError", "Invalid Credentials")
        return issued[0]

    def service_account_key(self) -> Json:
        private = self._key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        return {
            "type": "service_account",
            "client_email": _SERVICE_ACCOUNT,
            "private_key": private.decode(),
        }

    @cached_property
    def _key(self) -> rsa.RSAPrivateKey:
        return rsa.generate_private_key(65537, 2048)

    def _service_account_grant(self, assertion: str) -> Grant:
        public = self._key.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        try:
            claims = jwt.decode(assertion, public, audience="https://oauth2.googleapis.com/token")  # type: ignore[no-untyped-call]
        except ValueError:
            raise _refusal("invalid_grant") from None
        return Grant(frozenset(claims["scope"].split()))

    def _live_grant(self, refresh_token: str) -> Grant | None:
        for mailbox in self._mailboxes.values():
            if (grant := mailbox.grants.get(refresh_token)) and not grant.revoked:
                return grant
        return None

    def _redeem(self, form: Form) -> Json:
        consent = self._codes.pop(form.get("code", ""), None)
        if not consent:
            raise _refusal("invalid_grant")
        asked, mailbox = consent.asked, consent.mailbox
        if form.get("redirect_uri") != asked["redirect_uri"]:
            raise _refusal("redirect_uri_mismatch")
        verifier = form.get("code_verifier", "")
        proof = urlsafe_b64encode(sha256(verifier.encode()).digest()).decode().rstrip("=")
        if "code_challenge" in asked and (
            asked["code_challenge"] != proof or not 43 <= len(verifier) <= 128
        ):
            raise _refusal("invalid_grant")
        if asked.get("access_type") != "offline" or "consent" not in asked.get("prompt", ""):
            return self._issue(Grant(consent.scopes, mailbox))
        token = mailbox.refresh_token = mailbox.grant(consent.scopes)
        return self._issue(mailbox.grants[token]) | {"refresh_token": token}

    def _issue(self, grant: Grant) -> Json:
        token = f"ya29.{secrets.token_urlsafe()}"
        self._access_tokens[token] = grant, self._clock() + TOKEN_LIFETIME
        return {
            "access_token": token,
            "expires_in": TOKEN_LIFETIME.seconds,
            "scope": " ".join(sorted(grant.scopes)),
            "token_type": "Bearer",
        }
