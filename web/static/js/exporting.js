// Saving files, and the dialog of formats and links.

import { button, iconButton } from "./controls.js";
import { openDialog, whileBusy } from "./dialogs.js";
import { html } from "./dom.js";
import { describe } from "./grids.js";
import { icon } from "./icons.js";
import { ask, send } from "./server.js";

export const PAPERS = Object.entries({ a4: "A4", a5: "A5", letter: "Letter" });

// Time for the browser to start reading a download, after which its memory is let go.
const DOWNLOAD_MILLISECONDS = 60_000;
const LONGEST_STEM = 80;
// The server names every format. These few can be said better, and the others show their suffix.
const TITLES = { json: "Saved game" };
const REMARKS = {
  json: "With entries, pencil marks and stored positions",
  text: "A grid that is easy to read and type",
  line: "One line of digits (.sdm)",
  opensudoku: "For the Android app",
  csv: "For a spreadsheet",
  svg: "A drawing that scales",
  png: "A picture",
};

export async function download(response, stem) {
  const [suffix] = /\.\w+(?="$)/.exec(response.headers.get("Content-Disposition"));
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: stem.slice(0, LONGEST_STEM) + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** A file is named by the puzzle's title, or else by the `source`, or else by its kind. */
export const stemOf = (record, source) =>
  record.title ?? source ?? describe(record).replace("×", "x").replaceAll(" ", "-").toLowerCase();

export async function saveAs(record, to, source) {
  await download(await send("api/convert", record, { to }), stemOf(record, source));
}

export async function exportDialog(record, source) {
  const answer = await whileBusy("Exporting…", (signal) => ask("page/formats", record, {}, signal));
  if (!answer) return;
  const fault = html("p", { role: "alert" });
  const nameOf = ({ name, title }) => TITLES[name] ?? title;
  const file = (format) => {
    const save = () =>
      saveAs(record, format.name, source).catch(({ message }) => (fault.textContent = message));
    const words = [
      html("strong", {}, nameOf(format)),
      html("small", {}, REMARKS[format.name] ?? `A ${format.suffix} file`),
    ];
    return button("download", words, save, { class: "listed" });
  };
  const fitting = answer.formats.filter((format) => !format.unfit);
  const unfit = answer.formats.filter((format) => format.unfit).map(nameOf);
  openDialog(
    "Export",
    html("div", { class: "formats" }, fitting.filter((format) => !format.link).map(file)),
    fitting.filter((format) => format.link).map((format) => linkRow(nameOf(format), format.link)),
    unfit.length > 0 &&
      html("p", { class: "aside" }, `These cannot hold this puzzle: ${unfit.join(", ")}.`),
    fault,
  );
}

function linkRow(name, link) {
  const input = html("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": `${name} link`,
  });
  const copy = iconButton("copy", `Copy the ${name} link`, () => {
    input.select();
    // The newer clipboard interface is withheld from a page that a phone reaches over plain HTTP.
    if (document.execCommand("copy")) copy.replaceChildren(icon("check"));
  });
  const naming = { "aria-label": `Open in ${name}`, title: `Open in ${name}` };
  const away = { href: link, target: "_blank", rel: "noreferrer" };
  const open = html("a", { class: "button square", ...away, ...naming }, icon("share"));
  return html("div", { class: "link-row" }, html("strong", {}, name), input, copy, open);
}
