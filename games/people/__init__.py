"""People I look after: accounts with no password, which a personal link signs in."""
