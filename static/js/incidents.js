// The box in a table's head ticks or unticks every claim under it.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-ticks-all]")) return;
  for (const box of target.closest("table").querySelectorAll("[name=claim_ids]")) box.checked = target.checked;
});

// On a narrow screen the trace scrolls, and its claim is in the middle.
for (const { parentElement: frame } of document.querySelectorAll(".trace")) {
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}
