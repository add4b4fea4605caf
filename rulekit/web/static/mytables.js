// The lobby's list of the tables that this browser opened or joined, and saved records.

import { confirmed, deafAtFirst, openDialog } from "./dialogs.js";
import { byId, h, update } from "./dom.js";
import * as hosting from "./hosting.js";
import { linkField, showInvitation } from "./invitation.js";
import { called, listed } from "./people.js";

const LOOK_AGAIN_AFTER = 3000;
const LINKS_IN_A_REQUEST = 100;
const UPLOAD_BYTES = 5_000_000;
const SHOWN_AT_FIRST = 3;

const standings = new Map(); // By link.
let showsAll = false;

const linksOf = ({ links, watch }) => (links.some(Boolean) ? links.filter(Boolean) : [watch]);

const tell = (title, error) => openDialog(title, () => h("pre.reason", null, error.message));

function isMyMove(table) {
  const seen = linksOf(table).map((link) => standings.get(link));
  return seen.some((one) => one?.mine?.some((seat) => one.waiting.includes(seat)));
}

/** Bots do not mind waiting, so games against them must not crowd out the rest of the page. */
function keepsPeopleWaiting(table) {
  const { sitters = [], mine } = standings.get(linksOf(table)[0]) ?? {};
  const isOther = ({ kind }, seat) => kind === "human" && !mine.includes(seat);
  return isMyMove(table) && sitters.some(isOther);
}

function status(table, { reason, gone, over, uploaded, winners, sitters, waiting, free, rematch }) {
  if (reason) return gone ? "This table is closed, or its seat has gone." : reason;
  if (uploaded) return "A saved record.";
  if (over) {
    const won = winners?.length ? `${listed(sitters, winners)} won.` : "Finished.";
    return rematch && !hosting.myTable(rematch) ? `${won} A rematch is offered.` : won;
  }
  if (free.length) return `${free.length} free ${free.length > 1 ? "seats" : "seat"}.`;
  return isMyMove(table) ? "Your move." : `Waiting for ${listed(sitters, waiting)}.`;
}

async function remove(table, gone) {
  if (!table.host || gone) hosting.forget(table.watch);
  else {
    const text = "Nobody can play or review it afterwards, and its record is deleted.";
    if (!(await confirmed(`Close ${table.title}?`, text, "Close the table"))) return;
    await hosting.closeTable(table).catch((error) => tell("The table is still open", error));
  }
  deafAtFirst(byId("tables"));
  draw();
}

/** For a table at which this browser has several links. */
function seatLinks(table) {
  const held = linksOf(table).filter((link) => standings.get(link)?.mine?.length);
  return held.map((link) => {
    const { sitters, mine } = standings.get(link);
    const who = listed(sitters, mine);
    const field = linkField(`Link for ${who}`, `${location.origin}/t/${link}`);
    return h("li", null, h("a", { href: `/t/${link}` }, who), field);
  });
}

function drawTable(table) {
  const links = linksOf(table);
  const known = links.map((link) => standings.get(link));
  const standing = known.find((one) => one && !one.reason) ?? known[0];
  const { sitters = [], free = [], gone, over } = standing ?? {};
  const company = sitters.flatMap((_, seat) => (free.includes(seat) ? [] : called(sitters, seat)));
  const when = new Date(table.opened).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const invite = () => showInvitation(table.invite);
  const way = over ? "Review" : standing?.mine?.length === 0 ? "Watch" : "Play";
  return h(
    `article.sheet${isMyMove(table) ? ".asked" : ""}`,
    null,
    h("h3", null, table.title),
    h("p.about", null, [company.join(", "), when].filter(Boolean).join(" · ")),
    h("p.standing", null, standing ? status(table, standing) : "…"),
    links.length > 1 && h("ul", null, seatLinks(table)),
    h(
      "div.buttons",
      null,
      h(
        "button.quiet",
        { onclick: () => remove(table, gone) },
        table.host && !gone ? "Close" : "Forget",
      ),
      table.invite && free.length > 0 && h("button.quiet", { onclick: invite }, "Invite"),
      !gone && h("a.button", { href: hosting.addressOf(table) }, way),
    ),
  );
}

function draw() {
  const tables = hosting.myTables();
  const shown = tables.filter(
    (table, at) => showsAll || at < SHOWN_AT_FIRST || keepsPeopleWaiting(table),
  );
  const showAll = () => {
    showsAll = true;
    draw();
  };
  update(
    byId("tables"),
    tables.length > 0 && [
      h(
        "header",
        null,
        h("h2", null, "Your tables"),
        shown.length < tables.length &&
          h("button.quiet", { onclick: showAll }, `Show all ${tables.length}`),
      ),
      shown.map(drawTable),
    ],
  );
}

async function look() {
  const all = hosting.myTables().flatMap(linksOf);
  while (all.length) {
    const links = all.splice(0, LINKS_IN_A_REQUEST);
    const found = await hosting
      .request("/api/standings", "POST", { links })
      .catch((error) => links.map(() => ({ reason: error.message })));
    links.forEach((link, at) => standings.set(link, found[at]));
  }
  draw();
}

async function keepLooking() {
  if (!document.hidden) await look();
  setTimeout(keepLooking, LOOK_AGAIN_AFTER);
}

async function review({ target }) {
  const [file] = target.files;
  if (!file) return;
  byId("upload").setAttribute("aria-busy", "true");
  try {
    // A browser that is cut off while it sends does not pass on the server's reason.
    if (file.size > UPLOAD_BYTES) {
      throw new Error(`A record has at most ${UPLOAD_BYTES.toLocaleString("en")} bytes.`);
    }
    await hosting.leaveFor(async () => hosting.addressOf(await hosting.openRecord(file)));
  } catch (error) {
    tell(file.name, error);
  }
  byId("upload").removeAttribute("aria-busy");
  target.value = "";
}

export function watchMyTables() {
  byId("upload").onclick = () => byId("record").click();
  byId("record").onchange = review;
  draw();
  keepLooking();
}
