"""A private CA, and a certificate that it gave to this machine's loopback."""

import ssl
from dataclasses import dataclass
from pathlib import Path

import trustme


@dataclass(frozen=True)
class Certificates:
    ca: Path
    """For SSL_CERT_FILE."""
    server: Path
    """With its key."""

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.server)
        return context

    def client_context(self):
        return ssl.create_default_context(cafile=self.ca)


def make_certificates(folder):
    made, authority = Certificates(folder / "ca.pem", folder / "server.pem"), trustme.CA()
    authority.cert_pem.write_to_path(made.ca)
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(made.server)
    return made
