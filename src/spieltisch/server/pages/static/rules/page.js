// The rules on a page of their own. The address may name an entry after "#".

import { Reader } from "./reader.js";

const reader = new Reader(document.scrollingElement);
const showNamedEntry = () => reader.show(location.hash.slice(1));

if (matchMedia("(width >= 700px) and (height >= 560px)").matches) reader.unfold();
showNamedEntry();
addEventListener("hashchange", showNamedEntry);
addEventListener("beforeprint", () => reader.unfold());
