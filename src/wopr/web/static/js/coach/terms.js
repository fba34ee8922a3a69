/** A tap on one of the coach's terms explains it, without leaving the page. */

import { openDialog } from "../dialogs.js";
import { el } from "../dom.js";

document.addEventListener("click", (event) => {
  const term = event.target instanceof Element && event.target.closest("a.term");
  if (!(term instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openDialog(term.dataset.name ?? "", el("p", { class: "prose" }, term.dataset.meaning));
});
