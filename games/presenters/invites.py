from functools import lru_cache

import segno
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=256)
def qr_code(url: str) -> SafeString:
    """Black on white in either theme, since some cameras read nothing else."""
    return mark_safe(segno.make(url, micro=False).svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))
