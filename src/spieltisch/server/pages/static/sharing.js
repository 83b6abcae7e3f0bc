// The buttons that copy a link.

const COPIED_MS = 2000;

/** Plain http has no clipboard API. If the older way fails too, the link is left selected. */
async function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    if (!document.execCommand("copy")) return;
    button.focus();
  }
  if (button.classList.contains("copied")) return;
  const label = button.lastChild.textContent;
  button.classList.add("copied");
  button.lastChild.textContent = button.dataset.copied;
  setTimeout(() => {
    button.classList.remove("copied");
    button.lastChild.textContent = label;
  }, COPIED_MS);
}

export function copyOnClick(container) {
  container.addEventListener("click", ({ target }) => {
    if (target.matches(".company-link input")) target.select();
    const button = target.closest("[data-copy]");
    if (button) copy(button);
  });
}
