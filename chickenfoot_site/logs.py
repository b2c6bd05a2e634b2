import logging
import re

# What lets its holder in: a table's or a pad's code, a club's invitation, the link that makes a host, a password-reset
# key, the password in a URL.
_SECRET = re.compile(
    r"(?:(?<=/games/)|(?<=/pads/)|(?<=/host/))[^/\s]{9,}|(?<=/clubs/join/)[^/\s]+|(?<=/reset/key/)[^/\s]+"
    r"|(?<=://)[^/@\s]*:[^/@\s]+(?=@)"
)


class NoSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET.sub("***", record.getMessage()), None
        return True
