/** @import { Period } from "./run.js" */

/** The rows of an answer's tables that are about a part of the run. */
export class Card {
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {ParentNode} answer
   * @param {(period: Period) => void} choose
   */
  constructor(answer, choose) {
    this.rows = [...answer.querySelectorAll("tr")].filter((row) => row.dataset.from).map((row) => {
      const period = { from: Number(row.dataset.from), to: Number(row.dataset.to) };
      row.tabIndex = 0;
      row.removeAttribute("aria-selected");
      row.onclick = () => choose(period);
      row.onkeydown = (event) => {
        const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling, Enter: row }[event.key];
        if (!(next instanceof HTMLElement)) return;
        event.preventDefault();
        next.focus();
        next.click();
      };
      return { row, period };
    });
  }

  /**
   * Returns the shortest period that holds a time, or else the nearest.
   * @param {number} seconds
   * @returns {Period | null}
   */
  periodAt(seconds) {
    /** @param {Period} period */
    const cost = ({ from, to }) => Math.max(from - seconds, seconds - to, 0) + 1e-4 * (to - from);
    return this.rows.map(({ period }) => period).sort((a, b) => cost(a) - cost(b))[0] ?? null;
  }

  /**
   * Marks a period's row, and scrolls its table, but not the page, to show it.
   * @param {Period | null} chosen
   */
  show(chosen) {
    const row = this.rows.find(({ period }) => period.from === chosen?.from && period.to === chosen.to)?.row;
    if (row === this.#current) return;
    this.#current?.removeAttribute("aria-selected");
    this.#current = row;
    const table = row?.closest(".scroll");
    if (!row || !table) return;
    row.ariaSelected = "true";
    const below = row.getBoundingClientRect().top - table.getBoundingClientRect().top;
    if (below < row.offsetHeight || below > table.clientHeight - row.offsetHeight) table.scrollTop += below - 2 * row.offsetHeight;
  }
}
