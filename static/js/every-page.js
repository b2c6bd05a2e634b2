// What every page does, the admin's too.

import "./errors.js";
import "./taps.js";
import "./zone.js";
