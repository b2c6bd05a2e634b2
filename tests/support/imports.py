"""Importing through the pages, as a browser would."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.pages import Page


def preview(client, club, content):
    """In text, " / " ends a row."""
    is_text = isinstance(content, str)
    form = {"pasted": content.replace(" / ", "\n")} if is_text else {"file": SimpleUploadedFile("scores", content)}
    return Page(client.post(f"{club.get_absolute_url()}import/", form))


def fields(page):
    form = {each.attributes["name"]: each.attributes["value"] for each in page.tree.css("#preview [type=hidden]")}
    for select in page.tree.css("#preview select"):
        form[select.attributes["name"]] = (select.css("[selected]") or select.css("option"))[0].attributes[
            "value"
        ] or ""
    return form


def send(client, page, who=None, cell=None, **more):
    """`who` has a choice for some names, and `cell` is the address of the chosen cell."""
    form = {**fields(page), **more}
    for field in page.tree.css("#who .field"):
        if (name := field.css_first("label").text()) in (who or {}):
            form[field.css_first("select").attributes["name"]] = who[name]
    if cell:
        (form["cell"],) = page.values(f"[data-address={cell}]")
    (address,) = page.values("#preview", "action")
    return Page(client.post(address, form, follow=True))


def press(client, page, label, *, last=False, **more):
    buttons = page.tree.css("#preview button")[:: -1 if last else 1]
    button = next(
        each for each in buttons if label in (each.attributes.get("aria-label") or " ".join(each.text().split()))
    )
    return send(client, page, **{button.attributes["name"]: button.attributes.get("value") or ""}, **more)


def confirm(client, page, **more):
    return send(client, page, confirm="", **more)


def imported(client, club, content, **more):
    return confirm(client, preview(client, club, content), **more)
