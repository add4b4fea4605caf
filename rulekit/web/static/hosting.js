// Asks the server for things, and remembers the links of the tables that this browser opened.

const KEY = "rulekit-tables";
let unsaved = [];

export async function request(address, method = "GET", body = undefined) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(address, { method, headers, body: JSON.stringify(body) });
  } catch {
    throw new Error("The server does not answer. Is it still running?");
  }
  const answer = await response
    .json()
    .catch(() => ({ reason: `The server answered ${response.status}.` }));
  if (!response.ok) throw Object.assign(new Error(answer.reason), { status: response.status });
  return answer;
}

export function hosted() {
  try {
    return [...unsaved, ...JSON.parse(localStorage.getItem(KEY) ?? "[]")];
  } catch {
    return unsaved;
  }
}

function remember(tables) {
  try {
    localStorage.setItem(KEY, JSON.stringify(tables));
    unsaved = [];
  } catch {
    unsaved = tables; // Storage is switched off, so the links last as long as the page.
  }
}

/** Gives the one link to go to, or null if there are several people to invite first. */
export async function openTable(setup, title) {
  const table = await request("/api/tables", "POST", setup);
  remember([{ ...table, title, seats: setup.seats, opened: Date.now() }, ...hosted()]);
  const people = table.links.filter(Boolean);
  return people.length > 1 ? null : (people[0] ?? table.watch);
}

export async function closeTable(host) {
  await request(`/api/tables/${host}`, "DELETE").catch((error) => {
    if (error.status !== 404) throw error;
  });
  remember(hosted().filter((table) => table.host !== host));
}
