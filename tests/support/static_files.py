from django.contrib.staticfiles import finders
from servestatic.middleware import ServeStaticMiddleware


class FoundWhenAsked(ServeStaticMiddleware):
    """Every test client loads the middleware afresh, and would otherwise first index all the static files."""

    def add_files_from_finders(self):
        for finder in finders.get_finders():
            for storage in finder.storages.values():
                self.insert_directory(storage.location, self.static_prefix)
