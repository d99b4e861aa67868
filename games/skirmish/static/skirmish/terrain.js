// Draws a map's floor, its walls and the names of its rows and columns, in place of the server's plain plan.
import { columnName, drawn, made, outline } from "./squares.js";

const HEDGES = ["hedge", "hedge", "berries", "thicket"];
const ROCKS = ["crag", "boulder", "rubble"];
const MASONRY = ["masonry", "masonry", "old-masonry", "old-masonry", "mossy-masonry"];
const FACES = ["face", "face", "face", "face", "torch", "face", "banner"];
// Pieces of terrain.svg: for a wall among others, for one that stands alone, and to strew on the floor.
const SETS = {
  meadow: { walls: HEDGES, lone: ["oak", "haystack", "oak"], strewn: ["tuft", "tuft", "flowers"] },
  forest: { walls: ["oak", "pine", "oak", "thicket"], lone: ["stump", "oak"], strewn: ["tuft", "toadstools", "fireflies", "moss"] },
  marsh: { walls: ["thicket", "oak", "hedge"], lone: ["stump"], strewn: ["reeds", "puddle", "fireflies", "tuft"] },
  snow: { walls: ["snowy-pine", "snowy-pine", "boulder"], lone: ["snowy-pine"], strewn: ["ripples", "ripples", "pebbles"] },
  cave: { walls: [...ROCKS, ...ROCKS, "crystal"], lone: ["crystal", "spire"], strewn: ["pebbles", "crack", "puddle", "pebbles"] },
  desert: { walls: ROCKS, lone: ["cactus"], strewn: ["ripples", "ripples", "ripples", "pebbles", "bones"] },
  volcano: { walls: [...ROCKS, "spire"], lone: ["vent"], strewn: ["embers", "crack", "pebbles"] },
  village: { walls: MASONRY, lone: ["barrel", "crate"], strewn: ["tuft", "pebbles", "crack"] },
  shrine: { walls: MASONRY, lone: ["pillar", "brazier"], strewn: ["moss", "crack"] },
  "water-hall": { walls: MASONRY, lone: ["pillar"], strewn: ["puddle", "puddle", "moss"] },
  tower: { walls: MASONRY.slice(0, -1), lone: ["pillar", "crate"], strewn: ["crack", "pebbles"] },
  lair: { walls: MASONRY.slice(0, -1), lone: ["brazier"], strewn: ["crack", "crack", "bones", "coins"] },
};
const GLOWING = ["torch", "brazier", "crystal", "vent", "embers", "fireflies"]; // each has a "-light" that night does not dim
const SIDES = [[0, -1], [-1, 0], [1, 0], [0, 1]];
const lastDrawn = new WeakMap();

// A number from 0 to 1 that depends on the square alone, so everyone sees one map and a new wall changes no other.
function chance([x, y], salt) {
  let mixed = Math.imul(x + 1, 374761393) ^ Math.imul(y + 1, 668265263) ^ Math.imul(salt, 1274126177);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 1103515245);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

const oneOf = (names, square) => names[Math.floor(chance(square, 1) * names.length)];

function patch(square) {
  const [x, y, wide] = [square[0] + chance(square, 5), square[1] + chance(square, 6), 0.9 + chance(square, 7)];
  return `M${x - wide} ${y}a${wide} ${wide * 0.6} 0 1 1 0 .01z`;
}

function flagstones(square) {
  const [x, y] = square;
  return oneOf([`M${x} ${y + 0.5}h1M${x + 0.4} ${y}v.5`, `M${x} ${y + 0.5}h1M${x + 0.6} ${y + 0.5}v.5`, `M${x + 0.5} ${y}v1`, ""], square);
}

// The lines around some squares, and none between them.
function border(squares) {
  const inside = new Set(squares.map(String));
  const side = ([x, y], [dx, dy]) => (inside.has(`${x + dx},${y + dy}`) ? "" : `M${x + Math.max(0, dx)} ${y + Math.max(0, dy)}${dx ? "v1" : "h1"}`);
  return squares.flatMap((square) => SIDES.map((each) => side(square, each))).join("");
}

function landscape({ scenery, pieces }, squares, isWall, whole) {
  const set = SETS[scenery] ?? SETS.meadow;
  const isBuilt = set.walls.includes("masonry");
  const isAlone = ([x, y]) => !SIDES.some(([dx, dy]) => isWall([x + dx, y + dy]));
  const joined = squares.filter((square) => isWall(square) && !isAlone(square));
  const [strewn, standing, lights] = [[], [], []];
  const put = (layer, name, [x, y], size = 1) => {
    const transform = `translate(${x + (1 - size) / 2} ${y + (1 - size) * 0.8}) scale(${size / 100})`;
    layer.push(made("use", { href: `${pieces}#${name}`, transform }));
    if (GLOWING.includes(name)) lights.push(made("use", { href: `${pieces}#${name}-light`, transform }));
  };
  for (const square of squares) {
    if (!isWall(square)) {
      if (chance(square, 2) < 0.2) put(strewn, oneOf(set.strewn, square), square, 0.75 + chance(square, 3) * 0.25);
    } else if (isAlone(square)) {
      put(standing, oneOf(set.lone, square), square, 1.08);
    } else if (isBuilt) {
      put(standing, oneOf(set.walls, square), square);
      if (!isWall([square[0], square[1] + 1])) put(standing, oneOf(FACES, square.map((each) => each + 50)), square);
    } else {
      put(standing, oneOf(set.walls, square), square, 0.98 + chance(square, 3) * 0.12);
    }
  }
  const shade = isBuilt
    ? drawn("shade", outline(joined.map(([x, y]) => [x - 0.1, y + 0.13])))
    : drawn("shade soft", joined.map(([x, y]) => `M${x + 0.22} ${y + 0.35}h.5v.45h-.5z`).join(""));
  return {
    under: [
      drawn("patches", squares.filter((square) => chance(square, 4) < 0.07).map(patch).join("")),
      drawn("checks", outline(squares.filter(([x, y]) => (x + y) % 2))),
      drawn("flagstones", isBuilt ? squares.map(flagstones).join("") : ""),
      ...strewn,
    ],
    over: [
      made("rect", { class: "dusk low", ...whole }), // twice on the floor, so that walls stand out from it
      shade,
      ...standing,
      drawn("edges", isBuilt ? border(joined) : ""),
      made("rect", { class: "dusk", ...whole }),
      ...lights,
    ],
  };
}

function label(ruler, count, name) {
  ruler.replaceChildren(...Array.from({ length: count }, (_, n) => Object.assign(document.createElement("span"), { textContent: name(n) })));
}

// Keeps each piece that is already there, so a new wall on a large map costs little.
function update(svg, wanted) {
  const old = new Map([...svg.children].map((each) => [each.outerHTML, each]));
  const pieces = wanted.map((each) => old.get(each.outerHTML) ?? each);
  const kept = new Set(pieces);
  for (const each of [...svg.children]) if (!kept.has(each)) each.remove();
  let next = svg.firstElementChild;
  for (const each of pieces) {
    if (each === next) next = next.nextElementSibling;
    else svg.insertBefore(each, next);
  }
}

// Does nothing unless the walls, the scenery or the picture have changed.
export function drawTerrain(svg) {
  const { rows: text, scenery, picture } = svg.dataset;
  if (lastDrawn.get(svg) === `${text} ${scenery} ${picture}`) return;
  lastDrawn.set(svg, `${text} ${scenery} ${picture}`);
  const rows = text.split(" ");
  const { width, height } = svg.viewBox.baseVal;
  const squares = Array.from({ length: width * height }, (_, n) => [n % width, Math.floor(n / width)]);
  const isWall = ([x, y]) => rows[y]?.[x] === "#";
  const lines = (count, line) => Array.from({ length: count + 1 }, (_, n) => line(n)).join("");
  const { under, over } = picture
    ? { under: [made("image", { href: picture, width, height, preserveAspectRatio: "none" })], over: [drawn("walls", outline(squares.filter(isWall)))] }
    : landscape(svg.dataset, squares, isWall, { width, height });
  update(svg, [...under, drawn("lines", lines(width, (x) => `M${x} 0v${height}`) + lines(height, (y) => `M0 ${y}h${width}`)), ...over]);
  label(svg.parentElement.querySelector(".column-names"), width, columnName);
  label(svg.parentElement.querySelector(".row-names"), height, (y) => y + 1);
}

for (const svg of document.querySelectorAll("svg.terrain")) drawTerrain(svg);
