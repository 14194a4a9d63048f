"""Each client of a model would parse every CA of the system again, for a server without TLS."""

import os
from functools import cache

import httpcore2

_make = httpcore2.default_ssl_context


def install():
    httpcore2.default_ssl_context = _context


def _context(**options):
    return _made(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"), **options)


@cache
def _made(*_trusted, **options):
    return _make(**options)
