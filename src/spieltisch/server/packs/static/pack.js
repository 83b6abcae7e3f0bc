// A pack's page: its link, its versions and its balance report.

import { ask, showProblem } from "/static/api.js";
import { copyOnClick } from "/static/sharing.js";
import { showDifferences } from "./differences.js";
import { cancelBalance, ownsPack, restorePack } from "./packs.js";
import { personalise } from "./personalising.js";

const POLL_MS = 1000;
const GONE = 404;

const byId = (id) => document.getElementById(id);
const page = document.querySelector("main");
const { game, pack, version } = page.dataset;
const balance = `/api/packs/${pack}/balance?version=${version}`;
const complain = (refusal) => showProblem(byId("problem"), refusal);
let timer = 0;
let unreachable = false;

function showBalance({ status, progress, ahead, games }) {
  const underWay = status === "waiting" || status === "running";
  const [line, sizes, report] = ["status", "games", "report"].map((name) => byId(`balance-${name}`));
  const text = line.dataset[status]?.replace("{}", status === "done" ? games : ahead) ?? "";
  if (line.textContent !== text) line.textContent = text;
  Object.assign(byId("balance-progress"), { hidden: !underWay, value: progress });
  report.hidden = games === 0;
  // A report with no more games than the stored one would tell nothing new.
  for (const option of sizes.options) option.disabled = Number(option.value) <= games;
  const larger = [...sizes.options].find((option) => !option.disabled);
  if (larger && sizes.selectedOptions[0].disabled) larger.selected = true;
  sizes.hidden = underWay || !larger;
  byId("balance-start").hidden = !larger;
  byId("balance-start").ariaDisabled = String(underWay);
  const cancel = byId("balance-cancel");
  if (!underWay && document.activeElement === cancel) (larger ? byId("balance-start") : report).focus();
  cancel.hidden = !(underWay && ownsPack(pack));
  clearTimeout(timer);
  if (underWay) timer = setTimeout(followBalance, POLL_MS);
}

async function followBalance() {
  try {
    showBalance(await ask(balance));
    if (unreachable) byId("problem").replaceChildren();
    unreachable = false;
  } catch (refusal) {
    unreachable = true;
    complain(refusal);
    if (refusal.status !== GONE) timer = setTimeout(followBalance, 5 * POLL_MS);
  }
}

async function showChanges(row, { left, right }) {
  const whole = ({ dataset }) => ask(`/workshop/packs/${pack}/versions/${dataset.number}/whole`);
  const box = byId("changes").querySelector(".differences");
  Object.assign(box.dataset, { left, right });
  await showDifferences(box, game, ...(await Promise.all([whole(row.nextElementSibling), whole(row)])));
  byId("changes").showModal();
}

async function restore(row, button) {
  button.disabled = true;
  await restorePack(pack, row.dataset.number).finally(() => (button.disabled = false));
  location.reload();
}

byId("balance-form").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("problem").replaceChildren();
  ask(`${balance}&games=${byId("balance-games").value}`, { method: "POST" }).then(showBalance, complain);
});
byId("balance-cancel").addEventListener("click", () => cancelBalance(pack, version).then(showBalance, complain));
byId("versions").addEventListener("click", ({ target }) => {
  const row = target.closest("[data-number]");
  if (target.matches("[data-changes]")) showChanges(row, target.dataset).catch(complain);
  if (target.matches("[data-restore]")) restore(row, target).catch(complain);
});
copyOnClick(page);
personalise();
followBalance();
