// What every page can do. Markup asks for it with data attributes, since the content security policy allows no inline script.

const clicks = {
  "data-opens": (button) => document.getElementById(button.dataset.opens).showModal(),
  "data-closes": (button) => button.closest("dialog").close(),
  "data-toggles": (button) => {
    const isOpen = document.getElementById(button.dataset.toggles).classList.toggle("open");
    button.setAttribute("aria-expanded", isOpen);
  },
  "data-copies": async (button) => {
    const source = document.getElementById(button.dataset.copies);
    getSelection().selectAllChildren(source);
    await navigator.clipboard?.writeText(source.textContent);
  },
  "data-term": (button, event) => {
    const name = Object.assign(document.createElement("strong"), { textContent: button.dataset.term });
    const note = document.getElementById("term");
    note.replaceChildren(name, button.title);
    // One note serves every term, so it moves to this one rather than toggling.
    event.preventDefault();
    note.hidePopover();
    note.showPopover({ source: button });
  },
  "data-prints": () => print(),
  "data-switches-theme": () => {
    const root = document.documentElement;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = localStorage.theme = isDark ? "light" : "dark";
  },
};

document.addEventListener("click", (event) => {
  for (const [attribute, act] of Object.entries(clicks)) {
    const button = event.target.closest(`[${attribute}]`);
    if (button) act(button, event);
  }
});

function makeAlert(className, words) {
  const note = Object.assign(document.createElement("p"), { className, textContent: words });
  note.setAttribute("role", "alert");
  return note;
}

// A refusal appears in the form that caused it, which keeps all that was typed.
function showRefusal(element, words) {
  const form = element.closest("form:not(.inline)");
  const note = makeAlert(form ? "form-error" : "toast error", words);
  (form ?? document.getElementById("toasts")).prepend(note);
  note.scrollIntoView({ block: "nearest" });
}

// A message that names a field in sight stands beside that field. The first such field takes the focus.
function showFieldErrors(element, errors, summary) {
  const form = element.closest("form");
  for (const [name, words] of Object.entries(errors).reverse()) {
    const input = [...(form?.elements ?? [])].find((each) => name && each.name === name && each.checkVisibility());
    if (!input) {
      showRefusal(element, name === "__all__" ? words : summary);
      continue;
    }
    const note = Object.assign(makeAlert("field-error", words), { id: `error-${name}` });
    const field = input.closest(".field");
    field ? field.append(note) : input.after(note);
    input.setAttribute("aria-invalid", "true");
    input.setAttribute("aria-errormessage", note.id);
    input.focus();
  }
}

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  const form = target.closest("form");
  if (form) document.querySelector(".toast.error")?.remove();
  // A preview that reloads itself inside a form leaves the errors of the last submission in place.
  if (!form || target.matches("div[hx-get]")) return;
  for (const note of form.querySelectorAll(".form-error, .field-error")) note.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
});
document.addEventListener("htmx:responseError", ({ target, detail }) => {
  const errors = detail.xhr.getResponseHeader("Field-Errors");
  errors ? showFieldErrors(target, JSON.parse(errors), detail.xhr.responseText) : showRefusal(target, document.body.dataset.offline);
});
document.addEventListener("htmx:sendError", (event) => showRefusal(event.target, document.body.dataset.offline));
