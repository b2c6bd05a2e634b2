# The day first and the month in letters, which no country misreads.
DATE_FORMAT = "j M Y"
DATETIME_FORMAT = "j M Y, H:i"
