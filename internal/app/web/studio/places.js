import { addScaled } from "../view/vector.js";

/** @import { Mark, MarkKind } from "../view/scene.js" */
/** @import { Vec } from "../view/vector.js" */
/** @import { Values } from "./api.js" */

/** @type {Record<string, MarkKind>} By the names of the fields. */
const KINDS = { from: "start", to: "goal", via: "via", avoid: "avoid" };

/** That of a place which is given as a point. */
const RADIUS = 40;

/**
 * Returns the marks for the places in a form, and those of a scene's own marks that they do not replace.
 * @param {Values} values
 * @param {Mark[]} own
 * @returns {Mark[]}
 */
export function marksOf(values, own) {
  const given = Object.entries(KINDS).flatMap(([name, kind]) => (values[name] ?? "").split("\n").flatMap((line) => {
    const numbers = line.trim().split(/[\s,;]+/).map(Number);
    if (![3, 4, 6].includes(numbers.length) || !numbers.every(Number.isFinite)) return [];
    /** @type {Vec} */
    const point = [numbers[0], numbers[1], numbers[2]];
    if (numbers.length === 6) return [{ kind, min: point, max: /** @type {Vec} */ (numbers.slice(3)) }];
    const radius = kind === "start" ? 0 : numbers[3] ?? RADIUS;
    return [{ kind, min: addScaled(point, -radius, [1, 1, 1]), max: addScaled(point, radius, [1, 1, 1]) }];
  }));
  return [...own.filter((mark) => mark.kind !== "avoid" && !given.some(({ kind }) => kind === mark.kind)), ...given];
}
