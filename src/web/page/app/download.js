// Saving a game or a study as a file.

import { openDialog } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { button } from "../common/icons.js";
import { label } from "../common/language.js";
import { attempt } from "./api.js";

const FORMATS = { kif: "KIF", csa: "CSA", jsonl: "JSON lines" };

/** @param {{ id: string, formats: string[] }} kept A format that holds only the play ends in `-play`. */
export function offerDownloads({ id, formats }) {
  /** @param {string} format @param {boolean} skipSetup */
  const download = async (format, skipSetup) => {
    dialog.close();
    const file = await attempt("export", { id, format, skip_setup: skipSetup });
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
    html("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  };
  const choices = Object.entries(FORMATS).map(([name, format]) => {
    const [isWhole, isPart] = [formats.includes(name), formats.includes(`${name}-play`)];
    const text = isWhole ? format : label(isPart ? "fromSetup" : "cannotHold", { format });
    return button(text, () => download(name, isPart), {
      icon: "save",
      id: `as-${name}`,
      disabled: !isWhole && !isPart,
    });
  });
  const dialog = openDialog(
    label("download"),
    html("div", { class: "fields" }, ...choices, html("p", { class: "aside" }, label("formatHelp"))),
  );
}
