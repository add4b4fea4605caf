// A game's variants and options as fields, kept in step with what its files allow.

import { h, spoken } from "./dom.js";
import { request } from "./hosting.js";

const rangeOf = ({ allowed }) => /^(-?\d+)\.\.(-?\d+)$/.exec(allowed)?.slice(1) ?? [];

function allows(option, value) {
  if (option.choices) return option.choices.includes(value);
  const [least = -Infinity, most = Infinity] = rangeOf(option);
  return Number(value) >= Number(least) && Number(value) <= Number(most);
}

export function select(label, values, chosen, onchange, wording = spoken) {
  const options = values.map((value, at) => h("option", { value: at }, wording(value)));
  const field = h(
    "select",
    {
      "aria-label": label,
      "data-value": values.indexOf(chosen),
      onchange: ({ target }) => onchange(values[target.selectedIndex]),
    },
    options,
  );
  field.selectedIndex = values.indexOf(chosen);
  return field;
}

export const group = (legend, fields) =>
  fields.length > 0 && h("fieldset", null, h("legend", null, legend), fields);

export class Settings {
  /** `changed` is called after a choice, with a promise if it needs a new `form`. */
  constructor({ game, variants = [], options = {} }, changed) {
    Object.assign(this, { game, variants, options, changed });
    this.form = null; // What the server says can be chosen.
    this.lost = []; // Choices that the rules no longer allow, in words.
  }

  async formFor(variants) {
    const query = new URLSearchParams(variants.map((name) => ["variant", name]));
    return request(`/api/games/${encodeURIComponent(this.game)}?${query}`);
  }

  /** Says whether the form is another now. */
  async refresh() {
    const { variants } = this;
    const fresh = await this.formFor(variants).catch((error) => {
      if (error.status !== 400 || !variants.length) throw error;
      return this.formFor([]);
    });
    if (variants !== this.variants) return false;
    const gone = variants.filter((name) => fresh.variants?.every((one) => one.name !== name));
    if (gone.length) {
      this.lost.push(...gone.map((name) => `There is no variant ${name} any more.`));
      this.variants = variants.filter((name) => !gone.includes(name));
      return this.refresh().then(() => true);
    }
    if (JSON.stringify(fresh) === JSON.stringify(this.form)) return false;
    this.form = fresh;
    if (!fresh.problem) this.dropOutdated();
    return true;
  }

  dropOutdated() {
    const kept = Object.entries(this.options).filter(([name, value]) => {
      const option = this.form.options.find((one) => one.name === name);
      if (option && !allows(option, value)) {
        const now = `${spoken(name)} may now be ${option.allowed.replace("..", " to ")}`;
        this.lost.push(`The option ${now}, and no longer ${spoken(value)}. Choose again.`);
      }
      return option && allows(option, value);
    });
    this.options = Object.fromEntries(kept);
  }

  variantField({ name, about }) {
    const onchange = ({ target }) => {
      const others = this.variants.filter((other) => other !== name);
      this.variants = target.checked ? [...others, name] : others;
      this.lost = [];
      this.changed(this.refresh());
    };
    const checked = this.variants.includes(name);
    const box = h("input", { type: "checkbox", name, checked, onchange });
    return h("label", null, box, h("b", null, name), h("span.about", null, about));
  }

  optionField(option) {
    const { name, value, choices, help } = option;
    const set = (to) => {
      this.options = { ...this.options, [name]: to };
      this.changed();
    };
    const chosen = Object.hasOwn(this.options, name) ? this.options[name] : value;
    const [min, max] = rangeOf(option);
    const field = choices
      ? select(spoken(name), choices, chosen, set)
      : h("input", {
          type: "number",
          name,
          value: chosen,
          "data-value": chosen,
          min,
          max,
          required: true,
          oninput: ({ target }) => set(target.value),
        });
    return h("label", null, h("b", null, spoken(name)), field, h("span.about", null, help));
  }

  /** Differs when fields have come or gone. A box that was ticked ignores its attributes. */
  get shape() {
    return JSON.stringify([
      this.game,
      this.form?.options?.map(({ name }) => name),
      this.form?.variants,
    ]);
  }

  fields() {
    const told = this.lost.map((text) => h("p", null, text));
    return [
      h("div.notice", { role: "status", hidden: !told.length }, told),
      group(
        "Variants",
        this.form.variants.map((variant) => this.variantField(variant)),
      ),
      group(
        "Options",
        this.form.options.map((option) => this.optionField(option)),
      ),
    ];
  }
}
