"""Hashed, compressed static files, so that a slow link fetches each only once."""

from django.contrib.staticfiles.apps import StaticFilesConfig
from servestatic.storage import CompressedManifestStaticFilesStorage


class Config(StaticFilesConfig):
    # Of all that django-htmx ships, pages load only htmx-4.min.js. Its extensions have imports that cannot be hashed.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "ext", "htmax-*", "htmx-2*", "htmx-4.js"]


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        # `serve` collects the files. Under another server with nothing collected, the plain ones still work.
        return super().stored_name(name) if self.hashed_files else name
