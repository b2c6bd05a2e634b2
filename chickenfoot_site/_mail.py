import ssl

from django.core.mail.backends.smtp import EmailBackend


class EitherTLS(EmailBackend):
    """For smtps:// on an unusual port. It means TLS from the first byte, but hosts also use it for STARTTLS."""

    def open(self) -> bool | None:
        try:
            return super().open()
        except ssl.SSLError as error:
            if error.reason != "WRONG_VERSION_NUMBER":  # Which is how a greeting in plain text is reported.
                raise
        self.use_ssl, self.use_tls = False, True
        return super().open()
