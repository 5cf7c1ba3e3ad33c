// Carries what was typed or laid, and not yet sent, over to the next load of the page. It stays in this tab.

const PREFIX = "zatre-unsent-";

const fields = (page) => [...page.querySelectorAll("form :is(textarea, input:not([type]), input[type=text])[name]")];

/** A move belongs to its turn, and must not come back in a later one. */
const nameOf = ({ form, name }) => [form.id, form.elements.turn?.value, name].join("/");

function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // The browser allows no storage.
  }
}

export function putAside(page, sentForm = null) {
  if (!page.dataset.seat) return;
  const unsent = fields(page).filter((field) => field.form !== sentForm && field.value !== field.defaultValue);
  const texts = Object.fromEntries(unsent.map((field) => [nameOf(field), field.value]));
  withStorage((storage) => storage.setItem(PREFIX + page.dataset.seat, JSON.stringify(texts)));
}

export function bringBack(page) {
  withStorage((storage) => {
    const texts = JSON.parse(storage.getItem(PREFIX + page.dataset.seat)) ?? {};
    for (const field of fields(page).filter((each) => nameOf(each) in texts)) {
      field.value = texts[nameOf(field)];
      field.closest("details")?.setAttribute("open", "");
    }
  });
}

export function keepUnsent(page) {
  let sentForm = null;
  document.addEventListener("submit", (event) => (sentForm = event.target));
  document.addEventListener("input", () => (sentForm = null));
  // A phone may drop a page that is out of sight without another word.
  document.addEventListener("visibilitychange", () => putAside(page, sentForm));
  window.addEventListener("pagehide", () => putAside(page, sentForm));
}
