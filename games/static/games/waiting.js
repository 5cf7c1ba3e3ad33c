// Loads a page anew once, when its wait is over. Reloading all along would send a screen reader back to the top.

const PAUSE_MS = 700;

async function ask() {
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.redirected || !page.querySelector("[data-waiting]")) return location.replace(response.url);
  } catch {
    // Offline: the next round asks again.
  }
  setTimeout(ask, PAUSE_MS);
}

setTimeout(ask, PAUSE_MS);
