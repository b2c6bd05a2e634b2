"""What the features add to the top of the home page."""

from collections.abc import Set

from games._features import FEATURES
from games.presenters._markup import line_by_line
from games.presenters.lines import Lines


def home_panels(viewers: Set[tuple[str, int]]) -> tuple[dict[tuple[str, int], Lines], set[str]]:
    """By language and player, with the groups whose notices may outdate them."""
    found = [feature.home_panels(viewers) for feature in FEATURES]
    shown = {viewer for panels in found for viewer in panels.html}
    lines = {viewer: line_by_line("\n".join(each.html.get(viewer, "") for each in found)) for viewer in shown}
    return lines, set().union(*(panels.groups for panels in found))
