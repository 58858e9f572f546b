// Draws an analysed game. The record's text goes into text nodes only, never into markup.

/** @typedef {"black" | "white"} Side */
/** @typedef {number | {win: number} | {loss: number}} Score */
/** @typedef {{score: Score, winning_chance: number, depth: number, moves: string[], japanese: string[]}} Line */
/** @typedef {{sfen: string, side: Side, lines: Line[]}} Position */
/** @typedef {{inaccuracies: number, mistakes: number, blunders: number}} Tally */
/**
 * @typedef {object} Move
 * @property {number} number
 * @property {Side} side
 * @property {string} move
 * @property {string} japanese
 * @property {Score} score
 * @property {number} winning_chance
 * @property {number} loss
 * @property {"inaccuracy" | "mistake" | "blunder" | null} judgement
 * @property {Line | null} better
 * @property {string[]} comments
 * @property {Position} position
 */
/**
 * @typedef {object} Game
 * @property {string} variant
 * @property {string | null} black
 * @property {string | null} white
 * @property {string | null} handicap
 * @property {Side | null} choice
 * @property {Side | null} winner
 * @property {string} reason
 * @property {[string, string][]} tags
 * @property {string[]} comments
 * @property {Position} start
 * @property {Move[]} moves
 * @property {Record<Side, Tally>} summary
 */
/** @typedef {{kind: string, side: Side, royal: boolean}} Piece */
/** @typedef {{x: number, y: number}} Point */

/** @type {{game: Game, notation: string, glyphs: Record<string, string>, placing: boolean[], zones: Record<Side, string[]>}} */
const { game, notation, glyphs, placing, zones } = JSON.parse(byId("data").textContent ?? "");
const positions = [game.start, ...game.moves.map((move) => move.position)];
const size = game.start.sfen.split("/").length;
const view = { ply: 0, flip: false, letters: false, usi: notation === "usi" };

/** @type {Side[]} */
const SIDES = ["black", "white"];
const NAMES = { black: "Black", white: "White" };
const MARKS = { black: "▲", white: "△" };
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const RANKS = "abcdefghi";
const PLIES_SHOWN = 8;

// The board's units: its width, the wooden rim, and the height that a hand takes.
const [WIDTH, RIM, STAND] = [486, 18, 50];
const CELL = (WIDTH - 2 * RIM) / size;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function html(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS(byId("board").namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...children);
  return element;
}

/** A score of `side`, as Black's. @param {Score} score @param {Side} side */
function scoreText(score, side) {
  const sign = (/** @type {boolean} */ good) => (good === (side === "black") ? "+" : "−");
  if (typeof score === "number") return score === 0 ? "0" : sign(score > 0) + Math.abs(score);
  return "win" in score ? `${sign(true)}mate ${score.win}` : `${sign(false)}mate ${score.loss}`;
}

/** @param {{winning_chance: number}} holder @param {Side} side */
function blackChance(holder, side) {
  return side === "black" ? holder.winning_chance : 1 - holder.winning_chance;
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {Move} move */
function moveText(move) {
  return view.usi ? MARKS[move.side] + move.move : move.japanese;
}

function resultText() {
  if (game.reason === "unfinished") return "Unfinished";
  return `${game.winner ? `${NAMES[game.winner]} wins` : "Draw"} (${game.reason})`;
}

/** @param {string} token such as `+r!` @returns {Piece} */
function readPiece(token) {
  const kind = token.replace("!", "").toUpperCase();
  return { kind, side: /[A-Z]/.test(token) ? "black" : "white", royal: token.endsWith("!") };
}

/** @param {string} sfen */
function readSfen(sfen) {
  const [rows = "", , held = ""] = sfen.split(" ");
  const squares = rows.split("/").flatMap((row, rank) =>
    (row.match(/\d|\+?[a-z]!?/gi) ?? [])
      .flatMap((token) => (Number(token) ? Array.from({ length: Number(token) }, () => null) : [readPiece(token)]))
      .map((piece, column) => ({ name: `${size - column}${RANKS[rank]}`, piece })),
  );
  const hands = [...held.matchAll(/(\d*)([a-z])/gi)].map(([, count, letter = ""]) => ({
    piece: readPiece(letter),
    count: Number(count || 1),
  }));
  return { squares, hands };
}

/** @param {string} square such as `7g` @returns {Point} */
function centre(square) {
  const place = (/** @type {number} */ index) => RIM + CELL * ((view.flip ? size - 1 - index : index) + 0.5);
  return { x: place(size - Number(square[0])), y: STAND + place(RANKS.indexOf(square.charAt(1))) };
}

/** @param {Side} side */
function sitsOnTop(side) {
  return (side === "white") !== view.flip;
}

/** @param {Piece} piece @param {Point} at @param {number} scale */
function drawPiece({ kind, side, royal }, { x, y }, scale) {
  const traits = { promoted: kind.startsWith("+"), horse: /[HM]/.test(kind), letter: view.letters, royal };
  const classes = Object.entries(traits).flatMap(([name, applies]) => (applies ? [name] : []));
  const turn = sitsOnTop(side) ? "rotate(180)" : "";
  // Letters stay upright, or an M would read as a W.
  const text = view.letters
    ? svg("text", { transform: `translate(0 3) ${turn}` }, kind)
    : svg("text", { y: 3 }, glyphs[kind] ?? kind);
  return svg(
    "g",
    { class: `piece ${side} ${classes.join(" ")}`, transform: `translate(${x} ${y}) scale(${scale}) ${turn}` },
    svg("path", { d: "M0-22L15-16L20 21H-20L-15-16Z" }),
    text,
    ...(royal ? [svg("path", { class: "crown", d: "M8-12L6-24L11-19L15-25L19-19L24-24L22-12Z" })] : []),
  );
}

/** @param {Side} side @param {{piece: Piece, count: number}[]} hands @param {Side} mover */
function drawHand(side, hands, mover) {
  const y = sitsOnTop(side) ? STAND / 2 - 2 : WIDTH + 1.5 * STAND + 2;
  const frame = { x: 1, y: y - 22, width: WIDTH - 2, height: 44, rx: 8 };
  const held = hands.filter(({ piece }) => piece.side === side);
  const step = Math.min(50, (WIDTH - 84) / held.length);
  return [
    svg("rect", { class: side === mover ? "stand to-move" : "stand", ...frame }),
    svg("text", { class: "owner", x: 38, y }, `${MARKS[side]} ${NAMES[side]}`),
    ...held.flatMap(({ piece, count }, index) => [
      drawPiece(piece, { x: 96 + step * index, y }, 0.76),
      svg("text", { class: "count", x: 119 + step * index, y: y + 10 }, count > 1 ? String(count) : ""),
    ]),
  ];
}

function drawCoordinates() {
  return [...RANKS.slice(0, size)].flatMap((rank, index) => {
    const { x, y } = centre(`${index + 1}${rank}`);
    const name = view.usi ? rank : "一二三四五六七八九".charAt(index);
    return [
      svg("text", { class: "coordinate", x, y: STAND + RIM / 2 }, String(index + 1)),
      svg("text", { class: "coordinate", x: WIDTH - RIM / 2, y }, name),
    ];
  });
}

/** An arrow for a move, or the piece's name in a disc for a drop. @param {string} move @param {Side} side */
function drawHint(move, side) {
  const to = centre(move.slice(2, 4));
  if (move[1] === "*") {
    const kind = move.charAt(0);
    const turn = sitsOnTop(side) && !view.letters ? 180 : 0;
    const name = svg("text", { transform: `rotate(${turn})` }, view.letters ? kind : (glyphs[kind] ?? kind));
    return svg("g", { class: "drop", transform: `translate(${to.x} ${to.y}) scale(${CELL / 50})` }, svg("circle", { r: 17 }), name);
  }
  const from = centre(move.slice(0, 2));
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 0.26 * CELL;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${from.x} ${from.y}) rotate(${degrees})`;
  return svg("path", { class: "hint", transform, d: `M${0.32 * CELL} 0H${tip}m-9-8l9 8l-9 8` });
}

/** @param {Position} position @param {Move | undefined} move */
function drawBoard(position, move) {
  const { squares, hands } = readSfen(position.sfen);
  const cells = squares.map(({ name, piece }) => {
    const { x, y } = centre(name);
    const free = placing[view.ply] && !piece && zones[position.side].includes(name);
    const touched = move?.move.startsWith(name) ? "left" : move?.move.includes(name) && "moved";
    const frame = { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL };
    return svg("rect", { class: `square ${touched || (free ? "free" : "")}`, ...frame });
  });
  const best = position.lines[0]?.moves[0];
  byId("board").setAttribute("aria-label", `Position ${position.sfen}`);
  byId("board").replaceChildren(
    svg("rect", { class: "wood", y: STAND, width: WIDTH, height: WIDTH, rx: 8 }),
    ...cells,
    ...drawCoordinates(),
    ...squares.flatMap(({ name, piece }) => (piece ? [drawPiece(piece, centre(name), CELL / 50)] : [])),
    ...SIDES.flatMap((side) => drawHand(side, hands, position.side)),
    ...(best ? [drawHint(best, position.side)] : []),
  );
}

/** The plot's place within the graph, in pixels. */
function plotArea() {
  const { width, height } = byId("graph").getBoundingClientRect();
  return { left: 36, top: 6, width: Math.max(1, width - 42), height: height - 24 };
}

function drawGraph() {
  const { left, top, width, height } = plotArea();
  const x = (/** @type {number} */ ply) => left + (width * ply) / Math.max(1, game.moves.length);
  const y = (/** @type {number} */ chance) => top + height * (1 - chance);
  const upright = (/** @type {string} */ kind, /** @type {number} */ ply) =>
    svg("line", { class: kind, x1: x(ply), x2: x(ply), y1: top, y2: y(0) });
  const opening = blackChance(game.start.lines[0] ?? { winning_chance: 0.5 }, game.start.side);
  const curve = game.moves.map((move, index) => ({ move, cx: x(index + 1), cy: y(blackChance(move, move.side)) }));
  const outline = curve.map(({ cx, cy }) => `L${cx} ${cy}`).join("");
  const tick = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => x(step) - left > 45) ?? 1000;
  const playBegins = positions.findIndex(({ sfen }) => !sfen.endsWith("setup"));
  const label = (/** @type {string} */ text, /** @type {Point} */ at, anchor = "middle") =>
    svg("text", { ...at, "text-anchor": anchor }, text);
  byId("graph").replaceChildren(
    svg("rect", { class: "white-share", x: left, y: top, width, height }),
    svg("path", { class: "black-share", d: `M${left} ${y(0)}V${y(opening)}${outline}H${left + width}V${y(0)}Z` }),
    svg("line", { class: "guide", x1: left, x2: left + width, y1: y(0.5), y2: y(0.5) }),
    ...[0, 0.5, 1].map((chance) => label(percent(chance), { x: left - 5, y: y(chance) }, "end")),
    ...curve.flatMap(({ move, cx }) => (move.number % tick ? [] : [label(`${move.number}`, { x: cx, y: y(0) + 12 })])),
    ...(playBegins > 0 ? [upright("guide", playBegins)] : []),
    ...(x(playBegins) > left + 45 ? [svg("text", { class: "phase", x: left + 5, y: top + 10 }, "set-up")] : []),
    upright("cursor", view.ply),
    ...curve.flatMap(({ move: { judgement }, cx, cy }) =>
      judgement ? [svg("circle", { class: `fault ${judgement}`, cx, cy, r: judgement === "inaccuracy" ? 3 : 4.5 })] : [],
    ),
  );
}

/** @param {string} title @param {Line[]} lines @param {Side} side */
function lineBlock(title, lines, side) {
  const rows = lines.map((line) => {
    const moves = (view.usi ? line.moves : line.japanese).slice(0, PLIES_SHOWN);
    const words = (moves.length ? moves : ["declare the win"]).map((text) => html("span", "", text));
    return html("p", "line", html("b", "", scoreText(line.score, side)), ...words);
  });
  return rows.length ? [html("h2", "", title), ...rows] : [];
}

/** @param {Position} position @param {Move | undefined} move */
function showDetail(position, move) {
  const headline = html("p", "headline", move ? `${move.number}. ${moveText(move)}` : "Start");
  if (move?.judgement) headline.append(html("span", `badge ${move.judgement}`, move.judgement));
  const facts = [
    move ? `${scoreText(move.score, move.side)} · Black ${percent(blackChance(move, move.side))}` : "",
    move?.judgement ? `gave away ${percent(move.loss)}` : "",
    view.ply === game.moves.length ? resultText() : "",
  ];
  byId("verdict").replaceChildren(headline, html("p", "faint", facts.filter(Boolean).join(" · ")));
  byId("lines").replaceChildren(
    ...(move?.better ? lineBlock("Better was", [move.better], move.side) : []),
    ...lineBlock(`Best for ${NAMES[position.side]} now`, position.lines, position.side),
  );
  byId("comments").textContent = (move ?? game).comments.join("\n");
  byId("sfen").textContent = position.sfen;
}

function listMoves() {
  const rows = [undefined, ...game.moves].map((move, ply) => {
    const cells = move
      ? [`${move.number}`, moveText(move), move.judgement ? SIGNS[move.judgement] : "", scoreText(move.score, move.side)]
      : ["", "Start"];
    const button = html("button", move?.judgement ?? "", ...cells.map((text) => html("span", "", text)));
    button.tabIndex = -1;
    button.addEventListener("click", () => goTo(ply));
    return html("li", "", button);
  });
  byId("moves").replaceChildren(...rows);
}

/** Scrolls the list alone: `scrollIntoView` would move the page as well. */
function markCurrentMove() {
  const list = byId("list");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = list.querySelectorAll("button")[view.ply];
  if (!button) return;
  button.setAttribute("aria-current", "true");
  const offset = button.offsetTop - list.scrollTop;
  if (offset < 0 || offset > list.clientHeight - button.offsetHeight) {
    list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }
}

function showHeader() {
  const players = SIDES.map((side) => `${MARKS[side]}\u00a0${game[side] ?? NAMES[side]}`).join("\u2003");
  const tags = game.tags.filter(([key]) => key === "棋戦" || key === "開始日時").map(([, value]) => value);
  const length = `${game.moves.length} ${game.moves.length === 1 ? "move" : "moves"}`;
  document.title = `${players} · Komagumi`;
  byId("players").textContent = players;
  const terms = [game.handicap && `${game.handicap} handicap`, game.choice && `the chooser took ${NAMES[game.choice]}`];
  byId("facts").textContent = [game.variant, ...terms, ...tags, length, resultText()].filter(Boolean).join(" · ");
  const headings = [html("th", "inaccuracy", "Inaccuracies"), html("th", "mistake", "Mistakes"), html("th", "blunder", "Blunders")];
  const rows = SIDES.map((side) => {
    const { inaccuracies, mistakes, blunders } = game.summary[side];
    const counts = [inaccuracies, mistakes, blunders].map((count) => html("td", "", `${count}`));
    return html("tr", "", html("th", "", NAMES[side]), ...counts);
  });
  byId("tally").replaceChildren(html("tr", "", html("th", ""), ...headings), ...rows);
}

/** @param {number} ply */
function goTo(ply) {
  view.ply = Math.max(0, Math.min(game.moves.length, ply));
  const [position = game.start, move] = [positions[view.ply], game.moves[view.ply - 1]];
  drawBoard(position, move);
  drawGraph();
  showDetail(position, move);
  markCurrentMove();
}

/** @param {"flip" | "letters" | "usi"} setting @param {boolean} on */
function choose(setting, on = !view[setting]) {
  view[setting] = on;
  byId(setting).setAttribute("aria-pressed", `${on}`);
  listMoves();
  goTo(view.ply);
}

const faults = game.moves.flatMap(({ judgement }, index) => (judgement ? [index + 1] : []));
const commands = [
  { id: "first", keys: ["Home"], run: () => goTo(0) },
  { id: "back", keys: ["ArrowLeft"], run: () => goTo(view.ply - 1) },
  { id: "forward", keys: ["ArrowRight"], run: () => goTo(view.ply + 1) },
  { id: "last", keys: ["End"], run: () => goTo(game.moves.length) },
  { id: "mistake", keys: ["m", "M"], run: () => goTo(faults.find((ply) => ply > view.ply) ?? faults[0] ?? view.ply) },
  { id: "flip", keys: ["f", "F"], run: () => choose("flip") },
  { id: "letters", keys: ["l", "L"], run: () => choose("letters") },
  { id: "usi", keys: ["u", "U"], run: () => choose("usi") },
];

/** @param {PointerEvent} event */
function scrub(event) {
  if (event.buttons !== 1) return;
  const { left, width } = plotArea();
  const offset = event.clientX - byId("graph").getBoundingClientRect().left - left;
  goTo(Math.round((offset / width) * game.moves.length));
}

/** An address that ends in `#41` shows move 41. */
function followAddress() {
  goTo(game.moves.findIndex((move) => `#${move.number}` === location.hash) + 1);
}

commands.forEach(({ id, run }) => byId(id).addEventListener("click", run));
document.addEventListener("keydown", (event) => {
  const command = commands.find(({ keys }) => keys.includes(event.key));
  if (!command || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  command.run();
});
byId("graph").addEventListener("pointerdown", scrub);
byId("graph").addEventListener("pointermove", scrub);
window.addEventListener("resize", drawGraph);
window.addEventListener("hashchange", followAddress);
byId("board").setAttribute("viewBox", `0 0 ${WIDTH} ${WIDTH + 2 * STAND}`);
byId("mistake").toggleAttribute("disabled", faults.length === 0);
showHeader();
choose("usi", view.usi);
followAddress();
