"""Addresses, and the links that are mailed to them."""

from games.accounts import addresses


def give_address(player, address):
    addresses.change(player, address)
    addresses.confirm(player)


def link_in(mail):
    return next(word for word in mail.body.split() if word.startswith("http"))
