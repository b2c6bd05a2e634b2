"""Looking into backups, and into the sites that are restored from them."""

import sqlite3
from contextlib import closing, contextmanager

from tests.support.commands import Installation, submit
from tests.support.pages import Page
from tests.support.programs import postgres


@contextmanager
def installation(folder, kind):
    if kind == "SQLite":
        yield Installation(folder)
        return
    with postgres() as server:
        yield Installation(folder, DATABASE_URL=server.url)


def query(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(sql).fetchall()


def names_in(file):
    return [name for (name,) in query(file, "SELECT username FROM games_player ORDER BY id")]


def greeting_for(site, cookie):
    with site.browser() as browser:
        browser.cookies.set(*cookie.split("="))
        return Page(browser.get("/").text).text("h1")


def greeting_by_link(site, link):
    with site.browser() as browser:
        return Page(submit(browser, link.partition("#")[0], secret=link).text).text("h1")
