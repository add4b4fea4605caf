// Marks what can be chosen. A `scene` has the view, its look, and what is marked or glimpsed.

import { drawPiece } from "./pieces.js";

export const isMarked = (id, scene) => scene.options.has(id) || scene.picked.has(id);

/** The classes and attributes that make a piece or a place clickable. */
export function marking(id, scene) {
  const [can, picked] = [scene.options.has(id), scene.picked.has(id)];
  const live = can || picked ? { role: "button", tabindex: 0, "aria-pressed": String(picked) } : {};
  const classes = `${can ? ".can" : ""}${picked ? ".picked" : ""}`;
  return { classes, attributes: { "data-id": id, ...live } };
}

/** A piece where it lies. `setting` is that of `drawPiece`. */
export function placed(piece, scene, setting = {}) {
  const glimpse = scene.glimpses.get(piece.id);
  const { classes, attributes } = marking(piece.id, scene);
  const extra = `${glimpse ? ".glimpse" : ""}${scene.hinted.has(piece.id) ? ".hinted" : ""}`;
  return drawPiece(glimpse ?? piece, scene.look, {
    ...setting,
    classes: classes + extra,
    attributes,
  });
}

/** Equal for pieces that a viewer cannot tell apart. */
export const likeness = ({ type, owner, attributes, variables, label, known }) =>
  JSON.stringify([type, owner, attributes, variables, label, known]);
