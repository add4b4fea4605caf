// What the parts around the stage know of the table. Only table.js changes it.

import { myTable } from "./hosting.js";

export const shell = {
  link: location.pathname.split("/").pop(),
  // One person's part of a screen that is split for a race.
  isPane: new URLSearchParams(location.search).has("pane"),
  hello: null,
  state: null,
  greetedAt: null, // The move count of the first `state` after `hello`.
  present: null,
  heardAt: 0, // When `present` came.
  trouble: null, // Why the server cannot be asked for anything.
  closed: false,
  send: () => false,
};

/** The host's secret, if this browser opened the table. */
export const hostSecret = () => myTable(shell.present.watch)?.host;

export const isPerson = (seat) =>
  shell.present.sitters[seat].kind === "human" && !shell.present.resigned.includes(seat);
