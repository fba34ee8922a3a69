/** A hand played on from one of its decisions. The address holds the moves since. */

import { aloud } from "../cards/names.js";
import { announce } from "../dialogs.js";
import { find } from "../dom.js";
import { Table } from "../table/table.js";
import { lastTurn } from "../table/words.js";
import { copyOf, insist, keepPlace, leadUpTo, place, showSnapshot, tell } from "./page.js";

const table = new Table(find("#table"), (move) => play([...place.getAll("move"), move]));
const again = table.addTool("Again", "undo", () => play([]));

/** @param {string[]} moves */
async function play(moves) {
  again.disabled = true;
  if (!moves.length) tell(copyOf("#opening"));
  const asked = moves.map((move) => ["move", move]);
  const played = await insist(find("#notes"), location.pathname, asked);
  keepPlace({ move: played.moves });
  await leadUpTo(table, played.snapshots);
  showSnapshot(table, played.snapshots.at(-1), true);
  again.disabled = false;
  const { scene } = table;
  if (!scene) return;
  announce(`${aloud(lastTurn(scene, scene.hand.history))}. ${table.asked}`);
  if (!scene.hand.showdown) return;
  tell(copyOf("#ending"));
  table.offer(
    { label: ["Try again"], act: () => play([]) },
    { label: ["Back to review"], act: () => find(".study-bar a").click() },
  );
}

tell(copyOf("#opening"));
play(place.getAll("move"));
