"""The `chickenfoot` command for a host: `uv run chickenfoot_site/start.py serve`.

uv installs the packages below once, and then needs no internet. Our own code is not installed, so it is never stale.
`make lock` writes the list.
"""

# /// script
# requires-python = ">=3.11"
# dependencies = [
#   "annotated-types==0.9.0 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "argon2-cffi==25.1.0 ; 'armv' not in platform_machine",
#   "argon2-cffi-bindings==25.1.0 ; 'armv' not in platform_machine or (platform_machine == 'x86_64' and sys_platform == 'darwin')",
#   "asgiref==3.14.0",
#   "async-timeout==5.0.1 ; python_full_version < '3.11.3'",
#   "cffi==2.1.1 ; 'armv' not in platform_machine or (platform_machine == 'x86_64' and sys_platform == 'darwin')",
#   "channels==4.3.2",
#   "channels-redis==4.3.0 ; 'armv' not in platform_machine",
#   "charset-normalizer==3.5.3",
#   "click==8.5.1",
#   "colorama==0.4.6 ; sys_platform == 'win32'",
#   "confusable-homoglyphs==3.3.1",
#   "cryptography==51.0.1 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "django==5.2.20",
#   "django-allauth==65.23.2",
#   "django-environ==0.14.0",
#   "dnspython==2.9.2 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "email-validator==2.4.0 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "h11==0.16.0",
#   "httptools==0.9.0 ; 'armv' not in platform_machine",
#   "icalendar==7.3.3",
#   "idna==3.22 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "ifaddr==0.2.0",
#   "jinja2==3.1.6",
#   "markupsafe==3.0.4",
#   "msgpack==1.2.4 ; 'armv' not in platform_machine",
#   "openskill==6.2.0",
#   "platformdirs==4.16.0",
#   "psycopg==3.3.11",
#   "psycopg-binary==3.3.11 ; implementation_name != 'pypy' and platform_machine != 'ARM64' and 'armv' not in platform_machine",
#   "psycopg-pool==3.3.4",
#   "pycparser==3.12 ; implementation_name != 'PyPy' and ('armv' not in platform_machine or (platform_machine == 'x86_64' and sys_platform == 'darwin'))",
#   "pydantic==2.14.4 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "pydantic-core==2.50.5 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "pyjwt==2.15.1 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "python-calamine==0.12.0 ; (python_full_version < '3.15' and platform_machine == 'ARM64') or (platform_machine != 'ARM64' and platform_machine != 'armv6l')",
#   "python-dateutil==4.0.0",
#   "python-dotenv==1.2.4",
#   "redis==8.2.1",
#   "segno==1.6.6",
#   "servestatic==4.4.0",
#   "sqlparse==0.6.1",
#   "tqdm==4.70.2",
#   "typing-extensions==4.16.0",
#   "typing-inspection==0.4.5 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "tzdata==2026.6",
#   "uvicorn==0.58.0",
#   "uvloop==0.24.0 ; 'armv' not in platform_machine and sys_platform != 'win32'",
#   "webpush==1.0.6 ; (platform_machine != 'x86_64' and 'armv' not in platform_machine) or ('armv' not in platform_machine and sys_platform != 'darwin')",
#   "websockets==17.4",
#   "xlrd==2.0.2",
#   "xlsxwriter==3.3.7",
# ]
# ///

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

    from chickenfoot_site.cli import main
    from chickenfoot_site.data_folder import AS_A_HOST

    os.environ[AS_A_HOST] = "1"
    main()
