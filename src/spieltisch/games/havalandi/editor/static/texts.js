// The editor's sentences, which the server has translated.

const texts = JSON.parse(document.getElementById("hb").dataset.texts);

/** A text with two forms takes the one for `values.count`. */
export function say(key, values = {}) {
  const text = Array.isArray(texts[key]) ? texts[key][values.count === 1 ? 0 : 1] : texts[key];
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
