// Keeps the preview of a new tournament up to date. Without this script, its button does the same.

const TYPING_PAUSE_MS = 250;
const form = document.getElementById("plan");
let timer, latest;

async function refresh() {
  const body = new FormData(form);
  body.set("preview", "");
  latest = body;
  try {
    const response = await fetch(form.action, { method: "POST", body });
    const preview = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("preview");
    if (preview && latest === body) document.getElementById("preview").replaceChildren(...preview.childNodes);
  } catch {
    // Offline, the old preview stays, and the button is still there.
  }
}

// Not on "change": that comes as the field is left, and would move the button that is being pressed.
form.addEventListener("input", ({ target }) => {
  if (target.name === "name") return;
  clearTimeout(timer);
  timer = setTimeout(refresh, TYPING_PAUSE_MS);
});
