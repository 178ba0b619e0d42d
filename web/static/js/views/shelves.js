// The start's shelves: every game, upload and drawing that this browser keeps.

import { thumbnail } from "../board/drawing.js";
import { button, tile } from "../controls.js";
import { choiceDialog } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { draftPicture } from "../editor/picture.js";
import { countDigits, countEmpty, counted, describe } from "../grids.js";
import { icon } from "../icons.js";
import { forgetGame } from "../keep/games.js";
import { Thing } from "../keep/things.js";
import { allUploads } from "../keep/uploads.js";
import { go, refresh } from "../router.js";

const FIRST_SHOWN = 12;

export const shelves = () => [
  shelf("Your games", Thing.all("game"), gameTile),
  shelf("Your photos and files", allUploads(), uploadTile),
  shelf("Your drawings", Thing.all("drawing"), drawingTile),
];

function shelf(heading, things, tileOf) {
  const tiles = html("div", { class: "tiles" }, things.slice(0, FIRST_SHOWN).map(tileOf));
  const showAll = ({ currentTarget }) => {
    currentTarget.remove();
    fill(tiles, things.map(tileOf));
  };
  const more = things.length > FIRST_SHOWN && button("down", `Show all ${things.length}`, showAll);
  return (
    things.length > 0 && html("section", { class: "shelf" }, html("h2", {}, heading), tiles, more)
  );
}

function gameTile(game) {
  const { now, about } = game;
  const left = countEmpty(now);
  const remark = [about.grade, left ? `${left} to go` : "Filled in"].filter(Boolean).join(" · ");
  const title = now.title ?? describe(now);
  return keptTile(thumbnail(now), title, remark, `play/${game.id}`, () => forgetGame(game));
}

function uploadTile(upload) {
  const { name, cover } = upload.about;
  const [picture, remark] = [
    cover ? thumbnail(cover) : icon("image"),
    counted(upload.keys.length, "puzzle"),
  ];
  return keptTile(picture, name, remark, upload.address, () => upload.forget());
}

function drawingTile(drawing) {
  const { id, now } = drawing;
  const [title, remark] = [now.title || describe(now), counted(countDigits(now.givens), "given")];
  return keptTile(draftPicture(now), title, remark, `draw/${id}`, () => drawing.forget());
}

function keptTile(picture, title, remark, address, forget) {
  const remove = () => {
    forget();
    refresh();
  };
  const confirm = () =>
    choiceDialog(`Remove ${title}?`, "This cannot be undone.", [["Keep it"], ["Remove", remove]]);
  return tile(picture, title, remark, () => go(address), confirm);
}
