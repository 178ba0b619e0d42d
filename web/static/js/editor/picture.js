// A draft's grid as shapes. Walls that are being drawn cannot wait for the server, so the scene is
// asked without them, and they are laid over it.

import { edgePath, thumbnail } from "../board/drawing.js";
import { makeGrid, sizeOf } from "../grids.js";
import { drawnWalls, hasFreeWalls, recordOf } from "./drafts.js";

export const withoutFreeWalls = (draft) =>
  hasFreeWalls(draft) ? { ...draft, blocks: makeGrid(...sizeOf(draft)) } : recordOf(draft);

export const freeWalls = (draft, walls = drawnWalls(draft)) =>
  hasFreeWalls(draft) && edgePath(walls, "given wall");

export const draftPicture = (draft) => thumbnail(withoutFreeWalls(draft), freeWalls(draft));
