// The colours of the plots, as 0xRRGGBB.

export const COLOUR = {
  night: 0x0b0f16, dusk: 0x27344a, grey: 0x97a3b6, white: 0xeef2f7, blue: 0x4cc2ff,
  orange: 0xffa347, green: 0x7ee787, red: 0xff6b81, purple: 0xc49bff, yellow: 0xf2e263, gold: 0xffb52e,
};

/** From slow to fast. All stand out from stone and grass. */
export const SPEED_COLOURS = [0x3d6bff, 0x21d4f5, 0x5cf26e, 0xffe93d, 0xff3d5e];

export const MARK_COLOURS = {
  start: COLOUR.green, goal: COLOUR.blue, via: COLOUR.yellow, avoid: COLOUR.red, shortcut: COLOUR.purple, trap: COLOUR.orange, picked: COLOUR.white,
  hardest: COLOUR.gold, blocked: COLOUR.red,
};

/** @type {Record<string, number>} From the lowest. */
export const SKILL_COLOURS = {
  new: 0x5cf26e, good: 0x21d4f5, pro: 0xffe93d, holy: 0xff9f2e, leet: 0xff5a36, god: 0xff2d78, human: 0xffb3d9, tas: 0xffffff,
};

/** Those of the runs after the first. */
export const OTHER_COLOURS = [COLOUR.purple, COLOUR.orange];

/** @param {number} colour */
export const css = (colour) => `#${colour.toString(16).padStart(6, "0")}`;
