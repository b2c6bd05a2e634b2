# "M" would capitalise the month.
DATE_FORMAT = "j N Y"
DATETIME_FORMAT = "j N Y, H:i"
