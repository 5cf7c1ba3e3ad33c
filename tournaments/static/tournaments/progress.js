// Follows the invitations from a member list, and then shows the outcome. Without this script, a link does the same.

const PAUSE_MS = 2000;
const bar = document.getElementById("done");

async function look() {
  try {
    const response = await fetch(location.href);
    if (response.status < 500) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const latest = page.getElementById("done");
      if (!latest) return location.reload();
      bar.value = latest.value;
      bar.labels[0].textContent = page.querySelector("label[for=done]").textContent;
    }
  } catch {
    // Offline, the last figure stays until the next look.
  }
  setTimeout(look, PAUSE_MS);
}

if (bar) setTimeout(look, PAUSE_MS);
