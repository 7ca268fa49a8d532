import { messageOf } from "../view/dom.js";
import { ENDED, Problem, ask, poll, stop } from "./api.js";
import { recall, remember } from "./memory.js";

/** @import { Status } from "./api.js" */
/** @import { Form } from "./form.js" */

/** A form, and the answer that this tab shows for it. */
export class Inquiry {
  /** @type {Status | null} */
  #status = null;
  /** @type {Map<string, string>} The answers that this page started, by their files. Another tab may be watching any other, so only these give way to the next. */
  #started = new Map();
  /** Where the ID of the answer about the form's present file is remembered. */
  #key = "";
  #turn = 0;

  /**
   * @param {Form} form
   * @param {() => Promise<void>} changed
   */
  constructor(form, changed) {
    this.form = form;
    this.changed = changed;
    form.addEventListener("edit", () => {
      this.#followFile();
      changed();
    });
    form.addEventListener("ask", () => this.#ask().catch((error) => this.#fail(error)));
    this.#followFile();
  }

  #followFile() {
    const key = `answer ${this.form.layout.key} ${this.form.stage?.id ?? ""}`;
    if (key === this.#key) return;
    this.#key = key;
    this.#turn++;
    this.#status = null;
    if (recall(key, "")) this.follow(recall(key, ""));
  }

  /** An answer about another file comes back when that file is chosen again. */
  get status() {
    return this.#status?.on === (this.form.stage?.id ?? "") ? this.#status : null;
  }

  /** Whether the form has been edited since. */
  get isStale() {
    const asked = this.status?.values;
    return Boolean(asked) && Object.entries(this.form.values).some(([name, value]) => value.trim() !== (asked?.[name] ?? "").trim());
  }

  /** The run that is shown beside the answer's, or "". Each world has its own. */
  get other() {
    return this.form.library.file(recall(`beside ${this.form.stage?.world}`, ""))?.id ?? "";
  }

  set other(file) {
    remember(`beside ${this.form.stage?.world}`, file);
    if (this.#status) this.follow(this.#status.id);
  }

  async #ask() {
    this.form.complain(null);
    this.#followFile();
    const [key, before] = [this.#key, this.#started.get(this.#key)];
    const id = await ask(this.form.layout.key, this.form.values);
    this.#started.set(key, id);
    if (key === this.#key) this.follow(id);
    else remember(key, id);
    if (before) await stop(before);
  }

  /**
   * Shows an answer until its search ends, or another takes its place.
   * @param {string} id
   */
  async follow(id) {
    const turn = ++this.#turn;
    remember(this.#key, id);
    try {
      do {
        const status = await poll(id, this.other);
        if (turn !== this.#turn) return;
        this.#status = status;
        await this.changed();
      } while (turn === this.#turn && this.#status?.state === "running");
    } catch (error) {
      if (turn === this.#turn) this.#lose(error);
    }
  }

  /** Lets go of an answer that has been deleted. */
  prune() {
    if (this.#status?.state === "running" || this.form.library.history.answers.some(({ id }) => id === this.#status?.id)) return;
    this.#status = null;
    remember(this.#key, "");
  }

  /** @param {unknown} error */
  #lose(error) {
    if (this.#status?.state === "running") this.#status = { ...this.#status, state: "stopped", problem: messageOf(error) };
    else if (messageOf(error) !== ENDED) remember(this.#key, "");
    this.#fail(error);
    this.changed();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (messageOf(error) !== ENDED) this.form.complain(error instanceof Problem ? error : new Problem({ message: messageOf(error) }));
  }
}
