/** The map of where each card is, or may be. */

import { openDialog } from "../dialogs.js";
import { el, fill } from "../dom.js";
import { ask, fromServer, reasonOf, thinking } from "./ask.js";

/** @param {string} path @param {Record<string, string>} [query] */
export async function openMap(path, query) {
  const body = el("div", { class: "stack" }, thinking());
  openDialog("Likely cards", body);
  try {
    fill(body, fromServer((await ask(path, query)).html));
  } catch (error) {
    fill(body, el("p", { role: "alert" }, reasonOf(error)));
  }
}
