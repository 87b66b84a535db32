// Steps through the games of a report. Each option of the list holds a game's moves and FENs.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const list = /** @type {HTMLSelectElement} */ (element("game"));
const slider = /** @type {HTMLInputElement} */ (element("ply"));
const filter = /** @type {HTMLInputElement} */ (element("filter"));
const games = [...list.options];

/**
 * @param {string} seeds As a FEN writes them, with `n` for nki or `t` for a tuzdyk.
 * @param {string} kind
 * @param {string} area
 */
function hole(seeds, kind, area) {
  const drawn = document.createElement("span");
  drawn.textContent = seeds.replace("n", "").replace("0t", "X");
  drawn.className = seeds.endsWith("n") ? `${kind} nki` : kind;
  drawn.style.gridArea = area;
  return drawn;
}

function draw() {
  const game = list.selectedOptions[0];
  if (!game) {
    for (const id of ["board", "south", "north"]) element(id).replaceChildren();
    element("status").textContent = "No game here has a player of that name.";
    return;
  }
  const { south, north, moves = "", fens = "" } = game.dataset;
  const positions = fens.split("|");
  slider.max = String(positions.length - 1);
  const ply = slider.valueAsNumber;
  const [rows, southStore, northStore, mover] = positions[ply].split(" ");
  const [southPits, northPits] = rows.split("/").map((row) => row.split(","));
  const next = moves.split(" ")[ply];
  const width = southPits.length;
  /** @type {(side: string, index: number) => string} */
  const kind = (side, index) => (side === mover && parseInt(next) === index + 1 ? "next" : "");
  element("board").replaceChildren(
    hole(northStore, "store", "1 / 1 / 3"),
    ...northPits.map((seeds, index) => hole(seeds, kind("n", index), `1 / ${width + 1 - index}`)),
    ...southPits.map((seeds, index) => hole(seeds, kind("s", index), `2 / ${index + 2}`)),
    hole(southStore, "store", `1 / ${width + 2} / 3`),
  );
  element("north").textContent = `North: ${north}`;
  element("south").textContent = `South: ${south}`;
  element("status").textContent = next
    ? `Move ${ply + 1} of ${slider.max}: ${mover === "s" ? south : north} plays ${next}`
    : game.text;
}

function restart() {
  slider.value = "0";
  draw();
}

function applyFilter() {
  const wanted = filter.value.trim().toLowerCase();
  /** @param {HTMLOptionElement} game */
  const matches = ({ dataset }) =>
    [dataset.south, dataset.north].some((name) => name?.toLowerCase().includes(wanted));
  list.replaceChildren(...games.filter(matches));
  list.selectedIndex = 0;
  restart();
}

/** @param {number} moves */
function step(moves) {
  slider.stepUp(moves);
  draw();
}

filter.addEventListener("input", applyFilter);
list.addEventListener("change", restart);
slider.addEventListener("input", draw);
element("back").addEventListener("click", () => step(-1));
element("forward").addEventListener("click", () => step(1));
for (const link of document.querySelectorAll("a")) {
  const { game, player } = link.dataset;
  if (player === undefined) continue;
  link.addEventListener("click", () => {
    filter.value = player;
    applyFilter();
    list.selectedIndex = [...list.options].findIndex(({ dataset }) => dataset.game === game);
    restart();
    slider.value = slider.max;
    draw();
  });
}
restart();
