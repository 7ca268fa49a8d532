import { byId } from "../view/dom.js";
import { KIND, MAPLESS_RUNS } from "./api.js";

/** @import { Dropped } from "./api.js" */

/**
 * Calls back with the files that are dropped on the page or chosen. Maps come first, since a tape needs its own.
 * @param {(files: File[]) => void} take
 */
export function watchFiles(take) {
  const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  const curtain = byId("dropping");
  /** @param {File} file */
  const isMap = (file) => Number(/\.bsp$/i.test(file.name));
  /** @param {FileList | null | undefined} files */
  const sorted = (files) => [...files ?? []].sort((a, b) => isMap(b) - isMap(a));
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
 * Says where a file goes, and whether that question is then asked at once.
 * @param {Dropped} file
 * @param {string} open the question that is open
 * @param {boolean} needsMap whether that has a run without a world, and no map yet
 * @param {boolean} hasFile whether it has its first file
 * @returns {{question: string, field: string, asks: boolean}}
 */
export function destination(file, open, needsMap, hasFile) {
  const to = (/** @type {string} */ question, field = "file") => ({ question, field, asks: question === "review" || question === "map" });
  if (open === "compare" && file.kind === KIND.map) return to(open, "map");
  if (open === "compare" && [KIND.tape, ...MAPLESS_RUNS].includes(file.kind)) return to(open, hasFile ? "other" : "file");
  switch (file.kind) {
    case KIND.map:
      return needsMap ? to(open, "map") : to(open === "map" ? open : "route");
    case KIND.course:
      return to("route");
    case KIND.q3:
      return to("overbounce");
    case KIND.demo:
    case KIND.bot:
    case KIND.textBot:
      return to(open === "improve" ? open : "review");
    case KIND.tape:
    case KIND.script:
      return to(open === "review" || open === "replay" ? open : "improve");
    default:
      return { question: open, field: "hands", asks: false };
  }
}
