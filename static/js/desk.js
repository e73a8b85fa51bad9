// The review desk by keyboard. A key does what the control that it is printed on does, and nothing else.

const one = (selector) => document.querySelector(selector);
const isPoll = (element) => element.matches("[data-polls]");
const isTextField = (element) => element.matches("textarea, select, input:not([type=checkbox])");
const isLoading = () => one("#desk .htmx-request:not([data-polls])");

// Only the time in sight counts towards a decision.
let secondsBefore = 0;
let inSightSince = performance.now();
const secondsOnCard = () => secondsBefore + (performance.now() - inSightSince) / 1000;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) secondsBefore = secondsOnCard();
  inSightSince = performance.now();
});

// Nobody reads a card this fast, so a decision that soon is the second half of a double press.
const DOUBLE_PRESS_MS = 450;
let replacedAt = -Infinity;

// The selection outlives the list, which is drawn anew with every card: "id:version" by id.
const picks = new Map();
let picksTab;
const idOf = (box) => box.value.split(":")[0];
const pickBoxes = () => [...document.querySelectorAll(".desk-lines [name=pick]")];

function showPicks() {
  const listed = new Set(pickBoxes().map(idOf));
  for (const box of pickBoxes()) {
    // A candidate that has changed since it was picked has to be picked again.
    if (picks.get(idOf(box)) !== box.value) picks.delete(idOf(box));
    box.checked = picks.has(idOf(box));
  }
  const elsewhere = [...picks].filter(([id]) => !listed.has(id));
  const hidden = ([, value]) => Object.assign(document.createElement("input"), { type: "hidden", name: "pick", value });
  one("[data-picked-elsewhere]").replaceChildren(...elsewhere.map(hidden));
  one("[data-picked]").textContent = picks.size;
}

function showDesk() {
  const { tab, decided } = one("#desk").dataset;
  if (tab !== picksTab) picks.clear();
  picksTab = tab;
  picks.delete(decided);
  showPicks();
  secondsBefore = 0;
  inSightSince = performance.now();
  one("[data-keys-off]").checked = Boolean(localStorage.keysOff);
  const list = one(".desk-lines");
  const line = list.querySelector("[aria-current]");
  if (line) list.scrollTop = line.parentElement.offsetTop - list.clientHeight / 3;
  one("#card").focus({ preventScroll: true });
  scrollTo(0, 0);
}

document.addEventListener("keydown", (event) => {
  // Safari ends a composition before it sends that Enter, and marks it only by this key code.
  if (event.isComposing || event.keyCode === 229 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (event.key === "Enter" && !event.shiftKey && event.target.matches("#edit textarea")) {
    event.preventDefault();
    return event.target.form.requestSubmit();
  }
  if (event.repeat || isTextField(event.target) || isLoading() || localStorage.keysOff) return;
  const dialog = one("dialog[open]");
  const control = [...(dialog ?? document).querySelectorAll("[data-key]")].find(
    (each) => each.dataset.key === event.key.toLowerCase() && each.closest("dialog") === dialog,
  );
  if (!control) return;
  event.preventDefault();
  if (isTextField(control)) control.focus();
  else control.click();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("#edit textarea")) one("#edit-preview").replaceChildren();
  if (target.matches("[data-keys-off]")) localStorage.keysOff = target.checked ? "yes" : "";
  if (target.matches("[data-picks-all]")) {
    for (const box of target.closest("[data-group]").querySelectorAll("[name=pick]")) box.checked = target.checked;
  }
  if (!target.matches("[data-picks-all], [name=pick]")) return;
  for (const box of pickBoxes()) box.checked ? picks.set(idOf(box), box.value) : picks.delete(idOf(box));
  showPicks();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-picks-none]")) return;
  picks.clear();
  showPicks();
});

document.addEventListener("htmx:confirm", (event) => {
  const isBusy = document.hidden || one("dialog[open]") || isTextField(document.activeElement);
  if (isPoll(event.target) && isBusy) event.preventDefault();
  if (event.target.matches("[data-once]") && performance.now() - replacedAt < DOUBLE_PRESS_MS) event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") detail.parameters.seconds = Math.min(secondsOnCard(), 86400).toFixed(1);
});

// The text that was typed while its preview loaded is no longer the text of that preview.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "edit-preview") return;
  if (detail.requestConfig.parameters.text !== one("#edit textarea").value) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "desk") replacedAt = performance.now();
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "desk") showDesk();
  if (one("[data-picks-done]")) picks.clear();
  if (target.id === "bulk-results" && !target.open) target.showModal();
});

// The address names the card in sight, so that a reload or a link comes back to it.
history.replaceState(history.state, "", one("#desk").dataset.url);
showDesk();
