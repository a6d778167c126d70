"""TLS 1.3 with a throwaway certificate. Who is at the other end is settled inside the tunnel."""

import hashlib
import os
import ssl
import tempfile
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from p2parena.errors import StorageError


def certificate_hash(der: bytes) -> bytes:
    return hashlib.sha256(der).digest()


@cache
def dialling_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def listening_context() -> tuple[ssl.SSLContext, bytes]:
    """A context with a new certificate, and that certificate's hash."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "p2parena")])
    # Nobody checks these dates: nothing depends on the wall clock.
    since, until = datetime(2020, 1, 1, tzinfo=UTC), datetime(2049, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), since, until)
    certificate = builder.sign(key, hashes.SHA256())

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    # The ssl module loads keys from files only, so this one is encrypted for its moment on disk.
    password, pem = os.urandom(32).hex().encode(), serialization.Encoding.PEM
    locked = serialization.BestAvailableEncryption(password)
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "link.pem")
            path.write_bytes(
                key.private_bytes(pem, serialization.PrivateFormat.PKCS8, locked)
                + certificate.public_bytes(pem)
            )
            context.load_cert_chain(path, password=password)
    except OSError as error:
        raise StorageError(f"Cannot write a temporary file: {error.strerror or error}.") from error
    return context, certificate_hash(certificate.public_bytes(serialization.Encoding.DER))
