// Files dropped on a page.

/** The whole page takes a drop, and `zone` lights up. A near miss would make the browser leave to show the file. */
export function takeDrops(zone, take) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("ready");
  });
  addEventListener("dragleave", () => zone.classList.remove("ready"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("ready");
    take([...event.dataTransfer.files]);
  });
}
