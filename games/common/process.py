"""What this server process knows about itself."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime


@dataclass
class ThisWorker:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    # What came before this moment may have been an outage, so it is held against nobody.
    awake_since: datetime = field(default_factory=lambda: datetime.now(UTC))
    is_disk_full: bool = False  # As housekeeping last found it.
    has_run_out_of_room: bool = False  # Some write has, and /healthz has not found room since.


this_worker = ThisWorker()
