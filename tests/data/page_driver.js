// What the browser tests do to a page, and how they read it: as a user would, by keys and by sight.

// A headless browser paints no frames on its virtual clock, so timers stand in for them.
window.requestAnimationFrame = (callback) => setTimeout(callback, 16);
window.cancelAnimationFrame = (timer) => clearTimeout(timer);

const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const litRow = () => [...document.querySelector('#rows [aria-current="true"]').children].map((cell) => cell.textContent);

function scrub(value) {
  Object.assign(document.getElementById("scrubber"), { value }).dispatchEvent(new Event("input"));
}

/** The disks that stand over each peg's name, from the bottom up. */
function drawn() {
  const middle = (element) => element.getBoundingClientRect().x + element.getBoundingClientRect().width / 2;
  const disks = [...document.querySelectorAll("#stage .disk")];
  disks.sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y);
  const over = (name) => disks.filter((disk) => Math.abs(middle(disk) - middle(name)) < 2);
  return [...document.querySelectorAll("#stage .name")].map((name) => over(name).map((disk) => disk.dataset.disk));
}

/** As bytes, which the dump of the page leaves as they are. */
async function report(script) {
  document.body.dataset.reply = new TextEncoder().encode(JSON.stringify(await script())).join();
}
