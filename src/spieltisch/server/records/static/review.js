// The review beside the board: starting it, its progress, and the links from its findings to positions.

import { ask, showProblem } from "/static/api.js";

const POLL_MS = 500;
const RETRY_MS = 3000;

const byId = (id) => document.getElementById(id);
const language = document.documentElement.lang;
const percent = new Intl.NumberFormat(language, { style: "percent" });

export class ReviewPanel {
  #timer = 0;
  #position = null;
  #awaited = false;

  /** `go` shows a position. */
  constructor({ page, api, stops, go }) {
    Object.assign(this, { page, api, stops, go });
    byId("start-review").addEventListener("click", () => {
      byId("review-title").focus({ preventScroll: true });
      this.start();
    });
    byId("report").addEventListener("click", (event) => this.#choose(event));
  }

  async start() {
    try {
      await ask(`${this.api}/review?so_far=true`, { method: "POST" });
      await this.look();
    } catch (refusal) {
      byId("review-offer").hidden = false;
      showProblem(byId("review-problem"), refusal);
    }
  }

  async look() {
    try {
      const seen = await ask(`${this.page}/report?lang=${language}`);
      byId("review-problem").replaceChildren();
      this.#show(seen);
    } catch (refusal) {
      showProblem(byId("review-problem"), refusal);
      if (refusal.status !== 404) this.#lookAgain(RETRY_MS);
    }
  }

  /** Move the chart's cursor, and give the chances there. */
  follow(position) {
    this.#position = position;
    const chart = byId("chart");
    if (!chart || !position) return;
    const [left, right] = [Number(chart.dataset.left), Number(chart.dataset.right)];
    const step = this.stops.findIndex((stop) => stop >= position.at);
    byId("chart-cursor").setAttribute("transform", `translate(${left + ((right - left) * step) / (this.stops.length - 1)})`);
    const legend = byId("chart-legend");
    const moment = Math.max(0, JSON.parse(legend.dataset.moments).findLastIndex((at) => at <= this.stops[step]));
    for (const seat of legend.children) {
      seat.querySelector("b").textContent = percent.format(JSON.parse(seat.dataset.chances)[moment]);
    }
    for (const link of byId("report").querySelectorAll("[data-mistake]")) {
      const open = position.mistake && Number(link.dataset.mistake) === position.at;
      link.setAttribute("aria-current", open);
    }
  }

  #lookAgain(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.look(), wait);
  }

  #show({ status, progress, html }) {
    const underWay = status === "waiting" || status === "running";
    const failed = status === "failed";
    this.#awaited ||= underWay;
    byId("review").dataset.status = status;
    byId("review-offer").hidden = underWay || status === "done";
    byId("review-failed").hidden = !failed;
    byId("review-invitation").hidden = failed;
    byId("review-running").hidden = !underWay;
    byId("review-running").querySelector("progress").value = progress;
    const line = byId("review-status");
    const text = (this.#awaited && line.dataset[status]) || "";
    if (line.textContent !== text) line.textContent = text;
    line.classList.toggle("visually-hidden", !underWay);
    if (underWay) this.#lookAgain(POLL_MS);
    if (!html) return;
    byId("report").innerHTML = html;
    this.follow(this.#position);
  }

  #choose(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target.closest("[data-mistake], [data-at]");
    const chart = event.target.closest("#chart");
    if (link) {
      event.preventDefault();
      const { mistake, at, eyes } = link.dataset;
      this.go(mistake ? { at: Number(mistake), mistake: true, reveal: true } : { at: Number(at), eyes, reveal: true });
      if (chart) byId("report").querySelector(`a[data-mistake="${mistake}"]`).scrollIntoView({ block: "nearest" });
    } else if (chart) {
      const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse());
      const share = (x - chart.dataset.left) / (chart.dataset.right - chart.dataset.left);
      this.go({ at: this.stops[Math.round(Math.min(1, Math.max(0, share)) * (this.stops.length - 1))] });
    }
  }
}
