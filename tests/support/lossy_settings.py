from chickenfoot_site.settings import *  # noqa: F403
from chickenfoot_site.settings import CHANNEL_LAYERS

CHANNEL_LAYERS["default"]["BACKEND"] = "tests.support.lossy.LossyLayer"
