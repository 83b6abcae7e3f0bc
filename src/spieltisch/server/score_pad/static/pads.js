// The list of the score pads.

import { keepForOffline } from "/static/offline.js";

keepForOffline();
