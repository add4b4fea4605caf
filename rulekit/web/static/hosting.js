// Asks the server for things, and remembers the tables that this browser opened or joined.

const TABLES = "rulekit-tables";
const NAME = "rulekit-name";
export const LONGEST_NAME = 24;
// Where storage is switched off, what is remembered lasts as long as the page.
const unsaved = new Map();

async function answerTo(address, settings) {
  let response;
  try {
    response = await fetch(address, settings);
  } catch {
    throw new Error("The server does not answer. Is it still running?");
  }
  const answer = await response
    .json()
    .catch(() => ({ reason: `The server answered ${response.status}.` }));
  if (!response.ok) throw Object.assign(new Error(answer.reason), { status: response.status });
  return answer;
}

export function request(address, method = "GET", body = undefined) {
  const headers = { "Content-Type": "application/json" };
  return answerTo(address, { method, headers, body: JSON.stringify(body) });
}

function recall(key, otherwise) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export const myName = () => recall(NAME, "");
export const rememberName = (name) => name.trim() && keep(NAME, name.trim());

/** The newest first. Each has `watch` and `links`, and its host's has `host` and `invite` too. */
export const myTables = () => recall(TABLES, []);

export const myTable = (watch) => myTables().find((table) => table.watch === watch);

export function remember({ links = [], ...news }) {
  const known = myTable(news.watch);
  const all = [...new Set([...(known?.links ?? []), ...links])].filter(Boolean);
  const table = { opened: Date.now(), ...known, ...news, links: all };
  const others = myTables().map((other) => (other.watch === table.watch ? table : other));
  keep(TABLES, known ? others : [table, ...others]);
  return table;
}

export function forget(watch) {
  keep(
    TABLES,
    myTables().filter((table) => table.watch !== watch),
  );
}

export const addressOf = (table) => `/t/${table.links.find(Boolean) ?? table.watch}`;

export async function openTable(setup, title) {
  return remember({ ...(await request("/api/tables", "POST", setup)), title });
}

export async function openRecord(file) {
  const headers = { "Content-Type": "application/jsonl" };
  const table = await answerTo("/api/records", { method: "POST", headers, body: file });
  return remember({ ...table, title: file.name });
}

export async function closeTable({ host, watch }) {
  await request(`/api/tables/${host}`, "DELETE").catch((error) => {
    if (error.status !== 404) throw error;
  });
  forget(watch);
}

let leaving = false;
addEventListener("pageshow", () => (leaving = false));

/** Goes to the address that `find` gives. A second tap does nothing, unless the first has failed. */
export async function leaveFor(find) {
  if (leaving) return;
  leaving = true;
  try {
    location.assign(await find());
  } catch (error) {
    leaving = false;
    throw error;
  }
}
