// The look-up's first page: a search through all games, and the way to each.

import { keepForOffline } from "/static/offline.js";
import { offerSearch } from "./filter.js";

// The back button returns to the search that led to an entry.
const field = document.getElementById("lookup-query");
field.value ||= history.state?.query ?? "";
document.querySelector("main").addEventListener("click", () => history.replaceState({ query: field.value }, ""));

offerSearch((group) => (group.hidden = true));
keepForOffline([...document.querySelectorAll(".lookup-game")].map(({ href }) => href));
