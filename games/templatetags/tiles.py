"""Tiles and rules in templates. Loaded for every template by the settings."""

from django import template
from django.utils.safestring import SafeString

from games.engine import Tile
from games.presenters import faces, words

register = template.Library()

register.simple_tag(faces.sprite, name="tile_sprite")
register.filter("rule_lines", words.rules)


@register.filter
def upright(tile: Tile) -> SafeString:
    return faces.lone_tile(tile, upright=True)


@register.filter
def flat(tile: Tile) -> SafeString:
    return faces.lone_tile(tile, upright=False)
