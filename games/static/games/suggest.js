// Suggests names under a field that has `data-suggest`, as an ARIA combobox. The field works as well without it.

const PAUSE_MS = 200;

function suggestUnder(field) {
  const list = Object.assign(document.createElement("ul"), { id: `${field.id}-names`, className: "suggestions" });
  const status = Object.assign(document.createElement("div"), { className: "visually-hidden" });
  const answers = new Map();
  let timer;
  let wanted;
  let active = -1;

  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", field.labels[0].textContent);
  status.setAttribute("role", "status");
  field.setAttribute("role", "combobox");
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  field.autocomplete = "off";
  field.after(list, status);
  close();

  function show({ names, summary }) {
    list.replaceChildren(...names.map(option));
    list.hidden = names.length === 0;
    field.setAttribute("aria-expanded", !list.hidden);
    status.textContent = summary;
    point(-1);
  }

  function option({ name, label }, index) {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${index}`, textContent: label });
    item.setAttribute("role", "option");
    item.dataset.name = name;
    return item;
  }

  function close() {
    clearTimeout(timer);
    wanted = null;
    show({ names: [], summary: "" });
  }

  function point(index) {
    active = index;
    [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === index));
    if (index < 0) return field.removeAttribute("aria-activedescendant");
    field.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  }

  function choose(item) {
    field.value = item.dataset.name;
    close();
  }

  /** A late answer to an earlier question is dropped. Offline, or over the limit, there are no suggestions. */
  async function ask() {
    const query = new URLSearchParams({ q: field.value, source: field.form.elements.source?.value ?? "" });
    const url = (wanted = `${field.dataset.suggest}?${query}`);
    try {
      if (!answers.has(url)) {
        const response = await fetch(url);
        if (!response.ok) throw response;
        answers.set(url, await response.json());
      }
      if (wanted === url) show(answers.get(url));
    } catch {
      if (wanted === url) close();
    }
  }

  field.addEventListener("input", () => {
    if (!field.value.trim()) return close();
    clearTimeout(timer);
    point(-1);
    timer = setTimeout(ask, PAUSE_MS);
  });

  field.addEventListener("keydown", (event) => {
    const count = list.children.length;
    if (event.isComposing) return;
    if (event.key === "Tab" && active >= 0) return choose(list.children[active]);
    if (event.key === "ArrowDown") count ? point((active + 1) % count) : ask();
    else if (event.key === "ArrowUp" && count) point((active > 0 ? active : count) - 1);
    else if (event.key === "Enter" && active >= 0) choose(list.children[active]);
    else if (event.key === "Escape" && count) close();
    else return;
    event.preventDefault();
  });

  field.addEventListener("blur", close);
  // The field keeps the focus, or the list would be gone before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => event.target.dataset.name && choose(event.target));
}

document.querySelectorAll("[data-suggest]").forEach(suggestUnder);
