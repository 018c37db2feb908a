/** The panel makes its elements here and nowhere parses markup, so a game's text stays text. */

type Tags = HTMLElementTagNameMap;

export function el<K extends keyof Tags>(
  tag: K,
  properties: Partial<Omit<Tags[K], 'innerHTML' | 'outerHTML' | 'style'>> = {},
  ...children: (Node | string)[]
): Tags[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label: string, title: string, onclick: () => unknown): HTMLButtonElement =>
  el('button', { type: 'button', title, onclick }, label);

export const bar = (...children: (Node | string)[]): HTMLElement => el('div', { className: 'bar' }, ...children);

/** Leaves unchanged text alone, and with it what the user has selected. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** One tab of the panel. */
export interface View {
  readonly element: HTMLElement;
  /** Called a few times a second while it shows. */
  refresh(): void;
  show?(): void;
  /** Also called when the panel closes. It must end all that `show` began. */
  hide?(): void;
}
