// A plain script in the head, so that no page is painted in the wrong theme first.
function applyLook() {
  try {
    const chosen = JSON.parse(localStorage.getItem("wopr settings") ?? "{}");
    document.documentElement.dataset.theme = chosen.theme ?? "felt";
    document.documentElement.dataset.colours = chosen.fourColours ? "four" : "two";
  } catch {
    // With no storage, the page keeps the look that it came with.
  }
}

applyLook();
addEventListener("pageshow", applyLook);
addEventListener("storage", applyLook);
