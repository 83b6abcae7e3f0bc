// The look-up's first page: a search through all games, and the way to each.

import { keepForOffline } from "/static/offline.js";
import { offerSearch } from "./filter.js";

offerSearch((group) => (group.hidden = true));
keepForOffline([...document.querySelectorAll(".lookup-game")].map(({ href }) => href));
