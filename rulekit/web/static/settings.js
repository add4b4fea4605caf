// What a person has chosen for all tables in this browser.

const chosen = new Map();

export function setting(name, otherwise) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`rulekit-${name}`) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function choose(name, value) {
  try {
    localStorage.setItem(`rulekit-${name}`, value);
  } catch {
    chosen.set(name, value); // Storage is switched off, so it lasts as long as the page.
  }
}
