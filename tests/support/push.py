"""A stand-in for a push service, on this machine. It checks the sender's signature, and decrypts what it gets."""

import json
import os
import re
import socket
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HOST = "fcm.googleapis.com"


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


class Pushed(NamedTuple):
    to: str
    message: dict
    ttl: int
    sender: str  # Its public key.
    subject: str


class PushService(ThreadingHTTPServer):
    def __init__(self, certificate, key):
        super().__init__(("127.0.0.1", 0), _Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.browsers, self.got, self.status = {}, [], 201
        self.answering = threading.Event()  # Clear it, and the service hangs.
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def browser(self, name):
        """A new subscription, as the page posts it."""
        key, secret = self.browsers[f"/send/{name}"] = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {"endpoint": f"https://{HOST}/send/{name}", "p256dh": _text(public), "auth": _text(secret)}

    def resolver(self):
        """For `socket.getaddrinfo`: the service's name leads here, and no other leaves this machine."""
        real = socket.getaddrinfo

        def resolve(host, port, *args, **kwargs):
            assert host in (HOST, "127.0.0.1", "localhost"), host
            return real(*(self.server_address if (host, port) == (HOST, 443) else (host, port)), *args, **kwargs)

        return resolve


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        key, secret = self.server.browsers[self.path]
        sealed = self.rfile.read(int(self.headers["Content-Length"]))
        message = http_ece.decrypt(
            sealed, private_key=key, auth_secret=secret, version=self.headers["Content-Encoding"]
        )
        token, sender = re.fullmatch(r"vapid t=(\S+), k=(\S+)", self.headers["Authorization"]).groups()
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{sender}="))
        subject = jwt.decode(token, public, ["ES256"], audience=f"https://{HOST}")["sub"]
        name = self.path.removeprefix("/send/")
        self.server.got.append(Pushed(name, json.loads(message), int(self.headers["TTL"]), sender, subject))
        self.server.answering.wait(30)
        self.send_response(self.server.status)
        self.send_header("Location", f"https://{HOST}{self.path}")
        self.end_headers()

    def log_message(self, *args):
        pass
