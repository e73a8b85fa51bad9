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
    if (button) act(button);
  }
});

// A refusal appears in the form that caused it, which keeps all that was typed.
function showRefusal(element, words) {
  const note = document.createElement("p");
  note.setAttribute("role", "alert");
  note.textContent = words;
  const form = element.closest("form:not(.inline)");
  note.className = form ? "form-error" : "toast error";
  (form ?? document.getElementById("toasts")).prepend(note);
  note.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:beforeRequest", (event) => {
  event.target.closest("form")?.querySelector(".form-error")?.remove();
});
document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showRefusal(event.target, isOurs ? xhr.responseText : document.body.dataset.offline);
});
document.addEventListener("htmx:sendError", (event) => showRefusal(event.target, document.body.dataset.offline));
document.addEventListener("animationend", (event) => {
  if (event.animationName === "toast-out") event.target.remove();
});
