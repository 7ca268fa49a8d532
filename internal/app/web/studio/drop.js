import { byId } from "../view/dom.js";
import { RUNS, WORLDS } from "./api.js";

/** @import { Dropped, Values } from "./api.js" */
/** @import { Form } from "./form.js" */

/**
 * Calls back with the files that are dropped on the page or chosen. Maps come first, since a tape needs its own, and the newest of them first.
 * @param {(files: File[]) => void} take
 */
export function watchFiles(take) {
  const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  const curtain = byId("dropping");
  /** @param {File} file */
  const isMap = (file) => Number(/\.(bsp|pk3)$/i.test(file.name));
  /** @param {FileList | null | undefined} files */
  const sorted = (files) => [...files ?? []].sort((a, b) => isMap(b) - isMap(a) || isMap(a) * (b.lastModified - a.lastModified));
  byId("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    take(sorted(chooser.files));
    chooser.value = "";
  };
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    curtain.hidden = false;
  };
  curtain.ondragleave = curtain.onclick = () => { curtain.hidden = true; };
  document.ondrop = (event) => {
    curtain.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(sorted(event.dataTransfer.files));
  };
}

/**
 * Says in which form some files go, and in which of its fields. They stay in the open one if they fit there.
 * @param {Dropped[]} files
 * @param {Form | undefined} open
 * @param {Form[]} forms
 * @returns {{form: Form, values: Values} | null}
 */
export function destination(files, open, forms) {
  const [runs, worlds] = [RUNS, WORLDS].map((kinds) => files.filter((file) => kinds.includes(file.kind)));
  const [[run], [world]] = [runs, worlds];
  const hands = files.find((file) => file.kind === "hands");
  /** @type {(question: string, values: Values) => {form: Form, values: Values} | null} */
  const to = (question, values) => {
    const form = [open, ...forms].find((one) => one?.layout.question === question && one.layout.game === (run ?? world ?? hands).game && (!hands || one.row("hands")));
    return form ? { form, values: hands ? { ...values, hands: hands.id, player: "human" } : values } : null;
  };
  const asked = open?.layout.question ?? "";
  if (run) {
    /** @type {Values} */
    const map = world && runs.some(({ kind }) => kind !== "tape") ? { map: world.id } : {};
    if (runs.length > 1) return to("compare", { file: run.id, other: runs[1].id, ...map });
    // The second run of a comparison comes after one of the user's own.
    const first = open?.library.file(open.values.file);
    const isSecond = first && !first.example && first.id !== run.id && (!first.world || !run.world || first.world === run.world);
    if (open?.takes("other", run)) return to(asked, isSecond ? { other: run.id, ...map } : { file: run.id, other: "", ...map });
    return to(open?.takes("file", run) ? asked : run.kind === "demo" || run.kind === "bot" ? "review" : "improve", { file: run.id, ...map });
  }
  if (!world) return hands ? to(asked, {}) ?? to("route", {}) : null;
  if (worlds.length > 1 && open?.takes("against", world)) return to(asked, { file: world.id, against: worlds[1].id });
  const waiting = open?.library.file(open.values.file);
  // A script does not tell which map is its own.
  const isItsMap = waiting?.kind === "script" ? !open?.values.map : waiting?.kind !== "tape" && waiting?.world === world.world;
  if (open?.takes("map", world) && isItsMap) return to(asked, { map: world.id });
  return (open?.row("file")?.field.files?.includes(world.kind) ? to(asked, { file: world.id }) : null) ?? to("route", { file: world.id });
}
