import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import polib

from games.tables.chat.messages import say_phrase
from tests.support.pages import Page
from tests.support.programs import ROOT, need
from tests.support.tables import finish_round, won_by

PO = Path("games/locale/fr/LC_MESSAGES/django.po")
BLANK = re.compile(r"%\(\w+\)\w|\{\}")
FRENCH = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"}


def test_every_marked_text_is_in_the_catalogue(tmp_path):
    need("GNU gettext", "xgettext")
    for folder in ("chickenfoot_site", "games", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    extract = [sys.executable, "-m", "django", "makemessages", "--locale", "fr", "--no-obsolete"]
    extract += ["--extension", "html,jinja,py,txt"]
    subprocess.run([*extract, "--settings", "chickenfoot_site.settings"], cwd=tmp_path, check=True)
    marked, known = ({(each.msgid, each.msgid_plural) for each in polib.pofile(at / PO)} for at in (tmp_path, ROOT))
    assert marked == known, "run `make messages`"


def test_every_text_has_a_translation_that_is_not_fuzzy_and_keeps_its_blanks():
    for entry in polib.pofile(ROOT / PO):
        assert entry.translated(), entry.msgid
        for french in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(BLANK.findall(french)) == set(BLANK.findall(entry.msgid)), entry.msgid


def test_no_line_can_break_between_a_word_and_its_punctuation():
    texts = [text for each in polib.pofile(ROOT / PO) for text in (each.msgstr, *each.msgstr_plural.values())]
    assert [text for text in texts if re.search(r" [?!:;»]|« ", text)] == []


def test_the_compiled_catalogue_is_up_to_date():
    compiled, written = (
        {entry.msgid: entry.msgstr_plural or entry.msgstr for entry in catalogue}
        for catalogue in (polib.mofile(ROOT / PO.with_suffix(".mo")), polib.pofile(ROOT / PO))
    )
    assert compiled == written, "run `make messages`"


def test_the_browser_chooses_and_the_switch_overrides_it(client, db):
    assert Page(client.get("/rules/", headers=FRENCH)).text("h1") == "Comment jouer au Pied de poulet"
    client.post("/language/", {"language": "en"})
    assert Page(client.get("/rules/", headers=FRENCH)).text("h1") == "How to play Chicken Foot"


def test_two_people_at_one_table_each_get_their_own_language_live(site, table, ada, bo):
    english, french = site.sit(table, ada), site.sit(table, bo, headers=FRENCH)
    french.send("move", "4-1@6-6")
    assert french.refusal() == "Seuls deux nombres égaux peuvent se toucher."
    french.send("move", "6-2@6-6")
    logs = [socket.at_version(table.game.version + 1).texts(".log li")[0] for socket in (english, french)]
    assert logs == ["Bo played 6-2 on 6-6.", "Bo a posé 6-2 contre 6-6."]
    say_phrase(table, ada, "good_game")
    assert (english.until_chat("Good game").has(".said"), french.until_chat("Belle partie").has(".said")) == (
        True,
        True,
    )


def test_no_drawing_gets_a_decimal_comma(browse, table, ada, bo):
    won_by(ada, bo, is_rated=True), won_by(bo, ada, is_rated=True)
    for url in (finish_round(table).game.get_absolute_url(), "/history/", "/rules/"):
        page = Page(browse(ada).get(url, headers=FRENCH))
        drawn = [
            value
            for node in page.tree.css("svg, svg *")
            for name, value in node.attributes.items()
            if name != "aria-label"
        ]
        assert drawn
        assert not any("," in (value or "") for value in drawn)


def test_dates_are_written_as_each_language_does(browse, ada, bo, time_machine):
    time_machine.move_to(datetime(2026, 12, 25, 9, 30, tzinfo=UTC), tick=False)
    won_by(ada, bo)
    shown = [Page(browse(ada).get("/history/", headers=headers)).text("time") for headers in ({}, FRENCH)]
    assert shown == ["25 Dec 2026, 09:30", "25 déc. 2026, 09:30"]
