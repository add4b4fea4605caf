// The page of an invitation: type your name, and take a seat.

import { byId, capital, h, update } from "./dom.js";
import * as hosting from "./hosting.js";
import { badge, called, duration } from "./people.js";

const LOOK_AGAIN_AFTER = 2000;
const FULL = "Every seat is taken.";
const address = `/api/invitations/${location.pathname.split("/").pop()}`;
let table = null;
let trouble = "";
let refusal = "";

function drawSeat(sitter, seat) {
  const free = table.free.includes(seat);
  const who = sitter.kind === "human" ? "" : "a bot";
  return h(
    "li",
    null,
    badge(sitter),
    h("span.called", null, free && !sitter.name ? "A free seat" : called(table.sitters, seat)),
    free
      ? h("button", { value: seat, "aria-label": `Sit here, as P${seat + 1}` }, "Sit here")
      : h("span.about", null, who),
  );
}

function draw() {
  update(byId("message"), capital(trouble || refusal));
  byId("guest").hidden = !table?.free.length;
  update(byId("about"), table?.about);
  if (!table) return [byId("table"), byId("ways")].forEach((part) => update(part));
  const known = hosting.myTable(table.watch);
  const own = known?.links.find(Boolean);
  const terms = [...table.variants, table.clock && `${duration(table.clock)} a move`];
  const seating = own ? "You have a seat at this table." : !table.free.length && FULL;
  const notice = table.over ? "This game is over." : seating;
  update(
    byId("table"),
    h("p.about", null, "You are invited to"),
    h("h2", null, table.title ?? known?.title ?? "a game"),
    terms.filter(Boolean).map((term) => h("span.tag", null, term)),
    notice && h("p.notice", null, notice),
  );
  update(byId("seats"), table.free.length > 0 && table.sitters.map(drawSeat));
  update(
    byId("ways"),
    h("a.button.quiet", { href: `/t/${table.watch}` }, "Just watch"),
    own && h("a.button", { href: `/t/${own}` }, "Back to your seat"),
  );
}

async function look() {
  try {
    [table, trouble] = [await hosting.request(address), ""];
  } catch (error) {
    trouble = error.message;
    if (error.status === 404) table = null;
  }
  draw();
}

async function sitDown(event) {
  event.preventDefault();
  const [name, seat] = [byId("name").value, Number(event.submitter?.value ?? table.free[0])];
  try {
    await hosting.leaveFor(async () => {
      const { link } = await hosting.request(address, "POST", { name, seat });
      hosting.rememberName(name);
      hosting.remember({ watch: table.watch, links: [link], title: table.title });
      return `/t/${link}`;
    });
  } catch (error) {
    refusal = error.message;
    await look();
  }
}

async function keepLooking() {
  if (!document.hidden || !table) await look();
  setTimeout(keepLooking, LOOK_AGAIN_AFTER);
}

Object.assign(byId("name"), { value: hosting.myName(), maxLength: hosting.LONGEST_NAME });
byId("guest").onsubmit = sitDown;
keepLooking();
