/** The look and the aids, which belong to this browser. */

import { recall, remember } from "./memory.js";

const USUAL = {
  theme: "felt",
  fourColours: false,
  bySuit: false,
  quick: false,
  log: true,
  took: true,
  deadwood: true,
  reminder: true,
};

/** @typedef {typeof USUAL} Settings */

/** @returns {Settings} */
export function settings() {
  return { ...USUAL, ...recall("settings", {}) };
}

/** The document hears of it by a `settings` event. @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  remember("settings", { ...recall("settings", {}), ...changes });
  const { theme, fourColours } = settings();
  Object.assign(document.documentElement.dataset, { theme, colours: fourColours ? "four" : "two" });
  document.dispatchEvent(new Event("settings"));
}
