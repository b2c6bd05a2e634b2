"""A setting means what it says, or is refused by name."""

import os
import ssl
import stat

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from chickenfoot_site import environment
from chickenfoot_site.environment import read_file
from tests.support.certificates import self_signed
from tests.support.commands import Installation
from tests.support.programs import free_port

AWKWARD = "Secret#1/a?b@c:d[e] pa$sw0rd+50%"


@pytest.fixture
def typed(monkeypatch):
    def typed(url):
        monkeypatch.setenv("SOME_URL", url)
        return environment.setting("SOME_URL", url.partition(":")[0].lower())

    return typed


@pytest.mark.parametrize(
    ("url", "port", "way"),
    [
        ("smtp://mail.example.org", 25, "TLS"),
        ("smtp://hens:egg@mail.example.org:587", 587, "TLS"),
        ("smtp://hens:egg@localhost", 25, "TLS"),
        ("smtp://mail.example.org:465", 465, "SSL"),
        ("smtp://localhost", 25, ""),
        ("smtp://[::1]:1025", 1025, ""),
        ("smtp://relay.lan?email_use_tls=0", 25, ""),
        ("smtp+tls://mail.example.org", 587, "TLS"),
        ("SMTP+TLS://mail.example.org:2525/", 2525, "TLS"),
        ("smtp+tls://mail.example.org:465", 465, "SSL"),
        ("smtp+ssl://mail.example.org", 465, "SSL"),
        ("smtps://mail.example.org", 465, "SSL"),
        ("smtps://mail.example.org:465", 465, "SSL"),
        ("smtps://mail.example.org:587", 587, "TLS"),
        ("smtp://mail.example.org:587?email_use_tls=1", 587, "TLS"),
    ],
)
def test_each_kind_of_mail_address_has_its_port_and_its_way_of_starting_tls(typed, url, port, way):
    mail = environment.mail(typed(url))
    assert (mail["EMAIL_PORT"], mail["EMAIL_USE_TLS"], mail["EMAIL_USE_SSL"]) == (port, way == "TLS", way == "SSL")


@pytest.mark.parametrize(
    ("written", "meant"),
    [*((each, each) for each in (AWKWARD, "123/4", "Secret?a=1", "123#b&a=1", "12/a&b=c")), ("Secret%231", "Secret#1")],
)
def test_a_password_may_be_pasted_as_it_is_or_percent_encoded(typed, written, meant):
    mail = environment.mail(typed(f"smtp+tls://hens@example.org:{written}@mail.example.org:587"))
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("hens@example.org", meant)
    assert (mail["EMAIL_HOST"], mail["EMAIL_PORT"]) == ("mail.example.org", 587)
    database = environment.database(typed(f"postgres://hen:{written}@127.0.0.1:5433/coop?sslmode=require"))
    assert [database[key] for key in ("PASSWORD", "PORT", "NAME")] == [meant, 5433, "coop"]


def test_an_at_sign_in_a_query_is_no_password(typed):
    database = environment.database(typed("postgres://hen:egg@127.0.0.1/coop?application_name=a@b"))
    assert (database["PASSWORD"], database["OPTIONS"]) == ("egg", {"application_name": "a@b"})


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("HTTPS://Hens.Example.org:443/", "https://hens.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://poulailler-été.example.org:8443", "https://xn--poulailler-t-lebb.example.org:8443"),
    ],
)
def test_the_public_address_is_spelt_as_browsers_will_send_it(typed, written, meant):
    assert environment.public_url(typed(written)) == meant


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "smtp+tls://hens:Secret#1@mail.example.org:port"),
        ("EMAIL_URL", "smtp+tls://hens:Secret#1"),
        ("EMAIL_URL", "hens:Secret#1@mail.example.org"),
        ("EMAIL_URL", "filemail://mail/box"),
        ("EMAIL_URL", "filemail://"),
        ("EMAIL_FROM", "The hens"),
        ("DATABASE_URL", "sqlite://site.db"),
        ("DATABASE_URL", "sqlite://data/site.db"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "sqlite:////no/such/folder/site.db"),
        ("DATABASE_URL", "postgres://hen:Secret#1@127.0.0.1:port/coop"),
        ("DATABASE_URL", "postgres://hen:Secret#1@127.0.0.1"),
        ("REDIS_URL", "redis://:Secret#1@127.0.0.1:99999"),
        ("REDIS_URL", "redis://:Secret@127.0.0.1?colour=red"),
        ("FORWARDED_ALLOW_IPS", "localhost"),
        ("CHICKENFOOT_PUBLIC_URL", "https://example.org/dominoes"),
        ("CHICKENFOOT_PUBLIC_URL", "https://hens:Secret#1@example.org"),
        ("CHICKENFOOT_PUBLIC_URL", "https://"),
        ("CHICKENFOOT_PUBLIC_URL", "https://two words.example.org"),
    ],
)
def test_a_bad_one_is_refused_at_the_start_by_name_and_never_repeated(tmp_path, name, value):
    run = Installation(tmp_path).run("serve", **{name: value})
    assert (run.returncode, name in run.stderr, len(run.stderr.splitlines())) == (1, True, 1)
    assert "Secret" not in run.stdout + run.stderr


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(contents, **environment):
        monkeypatch.setattr(os, "environ", environment)
        (file := tmp_path / "settings.txt").write_bytes(contents)
        read_file(file)
        return environment

    return read


@pytest.mark.parametrize(
    "line",
    [
        b"EMAIL_URL=smtp://a:pa$sw0rd#${HOME}@b\n",
        b"\xef\xbb\xbfemail_url = 'smtp://a:pa$sw0rd#${HOME}@b'\r\n\r\n",
        "EMAIL_URL=“smtp://a:pa$sw0rd#${HOME}@b”".encode(),
        b'# Mail\nEMAIL_URL=old\n  export EMAIL_URL="smtp://a:pa$sw0rd#${HOME}@b"  # Ours',
    ],
)
def test_the_settings_file_reads_the_same_however_it_was_saved(read, line):
    assert read(line) == {"EMAIL_URL": "smtp://a:pa$sw0rd#${HOME}@b"}


def test_a_second_ending_from_notepad_is_pointed_out(read, tmp_path):
    (tmp_path / "settings.txt.txt").touch()
    with pytest.raises(ImproperlyConfigured, match="would not be read"):
        read(b"")


def test_a_setting_may_still_name_another_and_a_sender_need_have_no_domain(monkeypatch):
    monkeypatch.setenv("EMAIL_FROM", "$SENDER")
    monkeypatch.setenv("SENDER", "hens")
    assert environment.sender(environment.setting("EMAIL_FROM"), "") == "hens"


def test_the_environment_comes_before_the_file(read):
    assert read(b"CHICKENFOOT_PACE=2", CHICKENFOOT_PACE="3") == {"CHICKENFOOT_PACE": "3"}


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"# Mail\n\nEMAIL_ULR=Secret", "line 3 of"),
        (b"smtp://hens:Secret@mail.example.org", "line 1 of"),
        (b"CHICKENFOOT_PACE=1\nEMAIL_URL='Secret", "line 2 of"),
        (b"CHICKENFOOT_DATA_DIR=/srv", "only in the environment"),
        ("EMAIL_URL=Secret".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_mistake_in_the_file_is_placed_and_not_repeated(read, contents, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        read(contents)
    assert "Secret" not in str(refusal.value)


def test_the_database_and_keys_are_private_in_a_folder_that_is_not(tmp_path):
    site = Installation(tmp_path / "data")
    site.data.mkdir(mode=0o755)
    for name in ("chickenfoot.sqlite3", "chickenfoot.sqlite3-wal", "settings.txt"):
        (site.data / name).touch(mode=0o644)
    assert site.run("check").returncode == 0
    assert {stat.S_IMODE(file.stat().st_mode) for file in site.data.iterdir()} == {0o600}


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append((session.authenticated, envelope.mail_from, envelope.rcpt_tos))
        return "250 OK"


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
@pytest.mark.parametrize(
    ("scheme", "is_tls_at_once"),
    [("smtp", False), ("smtp+tls", False), ("smtp+ssl", True), ("smtps", True), ("smtps", False)],
)
def test_mail_goes_through_a_server_that_wants_tls_and_a_log_in(tmp_path, scheme, is_tls_at_once):
    def log_in(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"hens@example.org", AWKWARD.encode()))

    certificate, key = self_signed(tmp_path)
    (tls := ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)).load_cert_chain(certificate, key)
    way = {"ssl_context": tls, "auth_require_tls": False} if is_tls_at_once else {"tls_context": tls}
    server = Controller(mailbox := Mailbox(), "127.0.0.1", free_port(), authenticator=log_in, **way)
    url = f"{scheme}://hens@example.org:{AWKWARD}@127.0.0.1:{server.port}"
    (tmp_path / "settings.txt").write_text(f"EMAIL_URL={url}\n")
    server.start()
    try:
        run = Installation(tmp_path).run("sendtestemail", "ada@example.org", SSL_CERT_FILE=str(certificate))
    finally:
        server.stop()
    assert (run.stderr, mailbox) == ("", [(True, "hens@example.org", ["ada@example.org"])])


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
def test_a_server_that_offers_no_tls_is_sent_neither_the_password_nor_the_mail(tmp_path):
    def log_in(server, session, envelope, mechanism, given):
        mailbox.append(given.password)
        return AuthResult(success=True)

    server = Controller(mailbox := Mailbox(), "127.0.0.1", free_port(), authenticator=log_in, auth_require_tls=False)
    url = f"smtp://hens:egg@127.0.0.1:{server.port}"
    server.start()
    try:
        run = Installation(tmp_path).run("sendtestemail", "ada@example.org", EMAIL_URL=url)
    finally:
        server.stop()
    assert ("STARTTLS" in run.stderr, mailbox) == (True, [])


@pytest.mark.parametrize("start", ["filemail://", "filemail:///"])
def test_mail_to_a_folder_goes_to_the_folder_named(tmp_path, monkeypatch, start):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "hens + chicks"
    Installation(tmp_path / "data").run("sendtestemail", "ada@example.org", EMAIL_URL=f"{start}{folder}")
    assert [file.parent for file in tmp_path.rglob("*.log")] == [folder]
