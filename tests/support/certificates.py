import subprocess

from tests.support.programs import need


def self_signed(folder, names="IP:127.0.0.1"):
    """A certificate, and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=hens -addext subjectAltName={names}"
    command = [need("OpenSSL", "openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key
