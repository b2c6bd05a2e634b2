"""Hashed, compressed static files, so that a slow link fetches each only once."""

from servestatic.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        # `serve` collects the files. Under another server with nothing collected, the plain ones still work.
        return super().stored_name(name) if self.hashed_files else name
