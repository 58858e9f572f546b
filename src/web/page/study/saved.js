// The page that `komagumi analyse --html` saves. All that it shows is in the file.

import { byId } from "../common/dom.js";
import { say } from "../common/language.js";
import { showMasthead } from "../common/masthead.js";
import { settings } from "../common/settings.js";
import { Viewer } from "./viewer.js";

/** @import { Line, Study } from "../common/types.js" */

/** @type {{ study: Study, lines: Line[][], notation: "usi" | "japanese" }} */
const { study, lines, notation } = JSON.parse(byId("data").textContent ?? "");
if (notation === "japanese" && settings.notation === "auto") settings.notation = notation;

let showing = new AbortController();

function show() {
  showing.abort();
  showing = new AbortController();
  showMasthead(null, show);
  document.title = `${say(study.about.title)} · Komagumi`;
  const linesHere = () => (viewer.node.isMain && !viewer.detour && lines[viewer.node.depth]) || [];
  /** @type {Viewer} */
  const viewer = new Viewer(study, location.hash.slice(1), { prefix: "#", lines: linesHere }, showing.signal);
  byId("main").replaceChildren(viewer.element);
  viewer.draw();
}

addEventListener("hashchange", show);
show();
