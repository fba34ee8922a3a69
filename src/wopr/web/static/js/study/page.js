/** What the pages with cards to study have in common. */

import { ask, reasonOf } from "../coach/ask.js";
import { button, el, fill, find } from "../dom.js";
import { isStill } from "../table/motion.js";
import { sceneOf } from "../table/scene.js";

/** @import { Snapshot } from "../protocol.js" */
/** @import { Table } from "../table/table.js" */

const BETWEEN_MOVES = 650;

/** What the server sent with the page. @type {any} */
export const data = JSON.parse(find("#data").textContent ?? "null");

/** The address says where the reader is, so that a reload or Back returns there. */
export const place = new URLSearchParams(location.search);

/** @param {Record<string, string | number | string[]>} changes */
export function keepPlace(changes) {
  for (const [name, value] of Object.entries(changes)) {
    place.delete(name);
    for (const one of [value].flat()) place.append(name, String(one));
  }
  history.replaceState(null, "", `?${place}`);
}

/** A number in the address, held from 0 to `most`. @param {string} name @param {number} most */
export const placeIn = (name, most) =>
  Math.max(0, Math.min(Math.trunc(Number(place.get(name))) || 0, most));

/** A copy of one of the page's templates. @param {string} id */
export const copyOf = (id) => /** @type {HTMLTemplateElement} */ (find(id)).content.cloneNode(true);

/** @param {import("../dom.js").Child[]} words */
export function tell(...words) {
  fill(find("#notes"), ...words).parentElement?.scrollTo(0, 0);
}

/**
 * As `ask`, but trouble is shown in `shelf`, with a button that tries again.
 * @param {HTMLElement} shelf @param {Parameters<typeof ask>} question
 */
export async function insist(shelf, ...question) {
  for (;;) {
    try {
      return await ask(...question);
    } catch (error) {
      const before = [...shelf.childNodes];
      await new Promise((resolve) => {
        const again = button("button", () => resolve(null), "Try again");
        fill(shelf, el("p", { role: "alert" }, reasonOf(error)), again);
      });
      fill(shelf, ...before);
    }
  }
}

/** @param {Table} table @param {Snapshot | undefined} snapshot @param {boolean} acting */
export function showSnapshot(table, snapshot, acting) {
  const scene = snapshot && sceneOf(snapshot);
  // Each request makes its practice game anew, so the game's own id cannot name the hand.
  const id = `${location.pathname} ${performance.timeOrigin}`;
  if (scene) table.show({ ...scene, id, acting: acting ? scene.acting : null });
}

/** Each but the last, with time to follow the moves. @param {Table} table @param {Snapshot[]} snapshots */
export async function leadUpTo(table, snapshots) {
  for (const snapshot of snapshots.slice(0, -1)) {
    showSnapshot(table, snapshot, false);
    if (!isStill()) await new Promise((resolve) => setTimeout(resolve, BETWEEN_MOVES));
  }
}
