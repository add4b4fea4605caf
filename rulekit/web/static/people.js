// What to call those who sit at a table, before or without its game's look.

import { h } from "./dom.js";

export const called = (sitters, seat) => sitters[seat].name || `P${seat + 1}`;

export function listed(sitters, seats) {
  const names = seats.map((seat) => called(sitters, seat));
  return new Intl.ListFormat("en-GB").format(names);
}

/** The seat's shape on its colour, as on the table. */
export const badge = ({ colour, mark }) =>
  h("span.seat-sign", { style: { "--ink": colour }, "aria-hidden": "true" }, mark);

export function duration(seconds) {
  const units = [
    [3600, "hour"],
    [60, "minute"],
    [1, "second"],
  ];
  const [size, unit] = units.find(([size]) => seconds % size === 0);
  return `${seconds / size} ${unit}${seconds === size ? "" : "s"}`;
}
