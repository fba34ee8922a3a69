/** Ticks off the lessons that were finished in this browser. */

import { recall } from "../memory.js";

addEventListener("pageshow", () => {
  /** @type {number[]} */
  const done = recall("lessons", []);
  for (const [at, tick] of document.querySelectorAll(".lesson > small").entries()) {
    tick.toggleAttribute("hidden", !done.includes(at + 1));
  }
});
