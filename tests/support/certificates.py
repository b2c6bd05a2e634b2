import subprocess

from tests.support.programs import need


def self_signed(folder):
    """A certificate for 127.0.0.1, and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=hens -addext subjectAltName=IP:127.0.0.1"
    command = [need("OpenSSL", "openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key
