import { messageOf } from '../../core/errors.ts';
import type { Node } from '../../core/scene/node.ts';
import { nodeTypeOf } from '../../host/tree/node-types.ts';
import type { Property } from '../../host/tree/property.ts';
import { el } from './dom.ts';

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const NUMBERS = /-?\d+(\.\d+)?/g;
const IS_NUMBERS = /^[-\d. ]+$/;
/** Free text, whose digits must not be rounded or stepped. */
const TEXT_PROPERTIES = new Set(['name', 'text', 'image', 'font']);
/** These come first, and the others in the order of a tree's file. */
const FIRST_PROPERTIES = 'name text image position size anchor scale rotation visible color opacity localZ'.split(' ');
const FRACTIONS = new Set(['scale', 'anchor', 'vector', 'zoomScale']);

const rounded = (value: number): string => String(Number(value.toFixed(3)));

/** Adds to the number at the caret. */
function nudge(input: HTMLInputElement, by: number): void {
  const caret = input.selectionStart ?? 0;
  const found = [...input.value.matchAll(NUMBERS)].findLast(({ index }) => index <= caret);
  if (found) input.setRangeText(rounded(Number(found[0]) + by), found.index, found.index + found[0].length, 'end');
}

/** One property, which follows the game except while it has the caret or a value that was refused. */
class Field {
  readonly element: HTMLElement;
  private readonly control: Control;
  private readonly error = el('div', { className: 'fault', role: 'status', hidden: true });
  private readonly swatch = el('input', { type: 'color', tabIndex: -1, hidden: true });
  private typing = false;

  constructor(
    private readonly node: Node,
    private readonly name: string,
    private readonly property: Property<Node>,
  ) {
    const { choices } = property;
    if (choices?.[0] === 'true') this.control = el('input', { type: 'checkbox' });
    else if (choices) this.control = el('select', {}, ...choices.map((choice) => el('option', {}, choice)));
    else this.control = name === 'text' ? el('textarea', { rows: 1 }) : el('input');
    const { control, swatch } = this;
    Object.assign(control, { id: `field-${name}`, spellcheck: false, autocomplete: 'off' });
    control.oninput = () => (this.typing = true);
    control.onchange = () => this.typing && this.commit();
    control.onkeydown = (event) => this.onKey(event);
    swatch.oninput = () => {
      control.value = swatch.value + control.value.slice(swatch.value.length);
      this.commit();
    };
    const label = el('label', { htmlFor: control.id }, name);
    this.element = el('div', { className: 'field' }, label, el('span', {}, swatch, control), this.error);
  }

  refresh(): void {
    if (!this.typing && !this.control.matches(':focus:read-write')) this.read();
  }

  private read(): void {
    const { control, swatch } = this;
    const exact = this.property.get(this.node);
    const value = this.isNumbers(exact) ? exact.replace(NUMBERS, (numeral) => rounded(Number(numeral))) : exact;
    if (control instanceof HTMLInputElement && control.type === 'checkbox') control.checked = value === 'true';
    else if (control.value !== value) control.value = value;
    const color = TEXT_PROPERTIES.has(this.name) ? undefined : /^#[\da-f]{6}/.exec(value)?.[0];
    swatch.hidden = !color;
    if (color && swatch.value !== color) swatch.value = color;
  }

  private isNumbers(text: string): boolean {
    return !TEXT_PROPERTIES.has(this.name) && IS_NUMBERS.test(text);
  }

  private commit(): void {
    const { control } = this;
    if (this.node.dead) return;
    const isBox = control instanceof HTMLInputElement && control.type === 'checkbox';
    const given = isBox ? String(control.checked) : control.value;
    try {
      this.property.set(this.node, given);
    } catch (error) {
      // Text stays for the scripter to mend, while a box or a list goes back.
      this.typing = control.matches(':read-write');
      return this.explain(`${JSON.stringify(given)} was refused: ${messageOf(error)}`);
    }
    this.settle();
    const taken = this.property.get(this.node);
    if (!this.isSame(given, taken))
      this.explain(`This node cannot take ${JSON.stringify(given)}, and has ${JSON.stringify(taken)}`);
  }

  /** Whether two texts are one value, however it is spelt. A colour may have gained its opacity. */
  private isSame(given: string, taken: string): boolean {
    const [ours, theirs] = [given, taken].map((text) => text.trim().toLowerCase().split(/\s+/));
    const matches = (word: string, i: number): boolean =>
      Number.isNaN(Number(word)) ? theirs[i].includes(word) : Math.abs(Number(word) - Number(theirs[i])) < 1e-3;
    return TEXT_PROPERTIES.has(this.name) || (ours.length === theirs.length && ours.every(matches));
  }

  private explain(reason: string): void {
    Object.assign(this.error, { hidden: false, textContent: reason });
    this.control.ariaInvalid = 'true';
    this.error.scrollIntoView({ block: 'nearest' });
  }

  private settle(): void {
    this.typing = false;
    this.error.hidden = true;
    this.control.ariaInvalid = null;
    this.read();
  }

  private onKey(event: KeyboardEvent): void {
    const { control } = this;
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === 'Escape') return this.settle();
    if (direction && control instanceof HTMLInputElement && this.isNumbers(control.value)) {
      nudge(control, direction * (event.shiftKey ? 10 : 1) * (FRACTIONS.has(this.name) ? 0.1 : 1));
    } else if (event.key !== 'Enter' || event.shiftKey || !this.typing) return;
    event.preventDefault();
    this.commit();
  }
}

/** The properties of one node, to read and to edit. */
export class Inspector {
  readonly element = el('div', { className: 'inspector' });
  private fields: Field[] = [];

  inspect(node: Node | undefined): void {
    const rank = (name: string): number =>
      FIRST_PROPERTIES.includes(name) ? FIRST_PROPERTIES.indexOf(name) : FIRST_PROPERTIES.length;
    const properties = [...(node ? nodeTypeOf(node).properties : [])].sort(([a], [b]) => rank(a) - rank(b));
    this.fields = node ? properties.map(([name, property]) => new Field(node, name, property)) : [];
    const hint = el('p', { className: 'hint' }, 'Select a node, or pick one on screen.');
    this.element.replaceChildren(...(node ? this.fields.map((field) => field.element) : [hint]));
    this.refresh();
  }

  refresh(): void {
    for (const field of this.fields) field.refresh();
  }
}
