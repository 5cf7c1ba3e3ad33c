// Keeps the projector's page up to date, in the largest type that needs no scrolling.

const PAUSE_MS = 4000;
const LARGEST_PX = 72, SMALLEST_PX = 16;
const screen = document.getElementById("screen");

function fit() {
  for (let size = LARGEST_PX; size >= SMALLEST_PX; size--) {
    screen.style.fontSize = `${size}px`;
    if (screen.offsetHeight <= innerHeight && screen.scrollWidth <= screen.clientWidth) return;
  }
}

async function look() {
  try {
    const response = await fetch(location.href);
    const latest = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("screen");
    if (latest && latest.innerHTML !== screen.innerHTML) {
      screen.replaceChildren(...latest.childNodes);
      fit();
    }
  } catch {
    // Offline, the tables stay on the wall.
  }
  setTimeout(look, PAUSE_MS);
}

addEventListener("resize", fit);
fit();
setTimeout(look, PAUSE_MS);
