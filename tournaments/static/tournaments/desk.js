// Small helps at the organiser's desk. Every page works without them.

const WAIT_MS = 2000;

const attendance = document.getElementById("attendance");
if (attendance) {
  const count = document.getElementById("count");
  const show = () => {
    count.textContent = count.dataset.words.replace("{count}", attendance.querySelectorAll(":checked").length);
  };
  attendance.addEventListener("change", show);
  addEventListener("pageshow", show);
  show();
}

// Enter goes on to the next total, and saves after the last.
const boxes = [...document.querySelectorAll("#totals .total input")];
boxes.at(-1)?.setAttribute("enterkeyhint", "done");
boxes.forEach((box, index) => {
  box.addEventListener("focus", () => box.select());
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !boxes[index + 1]) return;
    event.preventDefault();
    boxes[index + 1].focus();
  });
});

const printButton = document.getElementById("print");
if (printButton) {
  printButton.hidden = false;
  printButton.addEventListener("click", () => print());
}

if (document.getElementById("waiting")) setTimeout(() => document.getElementById("waiting").click(), WAIT_MS);
