/** One position to solve. The answer goes into the address, so that there is one first try. */

import { face } from "../cards/face.js";
import { spoken, suitOf } from "../cards/names.js";
import { fromServer, ROOT, thinking } from "../coach/ask.js";
import { button, find, set } from "../dom.js";
import { loneScene } from "../table/scene.js";
import { Table } from "../table/table.js";
import { data, insist, keepPlace, place, tell } from "./page.js";

const notes = find("#notes");
const table = new Table(find("#table"), answer);
const puzzle = await insist(notes, location.pathname, place);
const scene = loneScene(puzzle.hand);
const giveUp = table.addTool("Show", "hint", () => answer(""));

/** @param {string} given a move or a card; "" to give up */
async function answer(given) {
  keepPlace({ answer: given });
  table.show({ ...scene, acting: null });
  table.select(null);
  table.element.classList.add("unprompted");
  table.offer(null, null);
  table.element.focus({ preventScroll: true });
  set(giveUp, { disabled: true });
  tell(thinking());
  const { right, marks, html } = await insist(notes, `${location.pathname}/answer`, place);
  tell(fromServer(html));
  table.mark(marks);
  const { only, done, review } = data;
  const round = new URLSearchParams({ only, done: done + 1, right: data.right + Number(right) });
  const onward = () => location.assign(ROOT + (review ?? `drills?${round}`));
  table.offer(null, { label: [review ? "Back to review" : "Next"], act: onward });
}

/** @param {string} card */
function choice(card) {
  const made = button("card", () => answer(card), face(card));
  return set(made, { "aria-label": spoken(card), "data-suit": suitOf(card) });
}

const given = place.get("answer");
if (given !== null) answer(given);
else {
  tell(fromServer(puzzle.html));
  table.show(puzzle.choices.length ? { ...scene, acting: null } : scene);
  if (puzzle.choices.length) {
    find("#choices").append(...puzzle.choices.map(choice));
    table.element.classList.add("unprompted");
    table.offer(null, null);
  }
}
