import type { Engine } from '../../engine.ts';
import { type Color, WHITE } from '../../math/color.ts';
import type { Rect } from '../../math/geometry.ts';
import { Node } from '../../scene/node.ts';
import { keepAlive } from '../keep-alive.ts';
import { ScaleTween } from '../tween.ts';
import type { WidgetState } from '../widget.ts';

/** An item of a `Menu`. The menu handles its touches. */
export class MenuItem extends Node {
  onActivate: ((item: MenuItem) => void) | undefined = undefined;
  private _enabled = true;
  private _selected = false;

  constructor(engine: Engine) {
    super(engine);
    this.setAnchor(0.5, 0.5);
    this.cascadesColor = this.cascadesOpacity = true;
  }

  get enabled(): boolean {
    return this._enabled;
  }
  set enabled(enabled: boolean) {
    if (enabled === this._enabled) return;
    this._enabled = enabled;
    this.enabledChanged();
  }

  /** Whether a finger is on it. */
  get selected(): boolean {
    return this._selected;
  }
  set selected(selected: boolean) {
    if (selected === this._selected) return;
    this._selected = selected;
    this.selectedChanged();
  }

  /** Its unscaled box in the parent's space. */
  get rect(): Rect {
    const { x, y } = this.anchorInPoints;
    return { x: this.x - x, y: this.y - y, ...this.size };
  }

  activate(): void {
    if (this._enabled) this.onActivate?.(keepAlive(this));
  }

  protected enabledChanged(): void {}

  protected selectedChanged(): void {}

  /** Puts a child with its corner at the origin, in place of another. */
  protected replace<T extends Node | undefined>(previous: Node | undefined, next: T): T {
    if (next === previous) return next;
    if (next) this.addChild(next);
    next?.setAnchor(0, 0);
    if (previous) this.removeChild(previous);
    return next;
  }
}

/** The font of new text items: a service of the engine. */
export class MenuFont {
  fontName = 'Marker Felt';
  fontSize = 32;
}

const LABEL_ZOOM = 1.2;
const LABEL_ZOOM_SECONDS = 0.1;

/** An item that shows a label, or any other node, and scales up while it is pressed. */
export class MenuItemLabel extends MenuItem {
  disabledColor: Color = { r: 126, g: 126, b: 126 };
  private _label: Node | undefined = undefined;
  private enabledColor = WHITE;
  private restingScale: readonly [number, number] = [1, 1];
  private readonly zoom = new ScaleTween(this);

  get label(): Node | undefined {
    return this._label;
  }
  set label(label: Node | undefined) {
    this._label = this.replace(this._label, label);
    this.fitLabel();
  }

  /** Call it after changing the label. */
  fitLabel(): void {
    if (this._label) this.size = this._label.size;
  }

  override activate(): void {
    if (this.zoom.moving) this.zoom.to(...this.restingScale);
    super.activate();
  }

  protected override selectedChanged(): void {
    if (this.selected && !this.zoom.moving) this.restingScale = [this.scaleX, this.scaleY];
    const factor = this.selected ? LABEL_ZOOM : 1;
    this.zoom.to(this.restingScale[0] * factor, this.restingScale[1] * factor, LABEL_ZOOM_SECONDS);
  }

  protected override enabledChanged(): void {
    if (!this.enabled) this.enabledColor = this.color;
    this.color = this.enabled ? this.enabledColor : this.disabledColor;
  }
}

/** An item that shows one of three nodes. The normal one gives its size, and replaces a missing one. */
export class MenuItemSprite extends MenuItem {
  private readonly images: Partial<Record<WidgetState, Node>> = {};

  image(state: WidgetState): Node | undefined {
    return this.images[state];
  }

  /** One node may be used for several states. */
  setImage(state: WidgetState, image: Node | undefined): void {
    const previous = this.images[state];
    const others = Object.entries<Node | undefined>(this.images).flatMap(([name, node]) =>
      name === state ? [] : [node],
    );
    this.replace(others.includes(previous) ? undefined : previous, others.includes(image) ? undefined : image);
    this.images[state] = image;
    if (image && state === 'normal') this.size = image.size;
    this.showImage();
  }

  protected override selectedChanged(): void {
    this.showImage();
  }

  protected override enabledChanged(): void {
    this.showImage();
  }

  private showImage(): void {
    const { images } = this;
    const shown = images[this.enabled ? (this.selected ? 'pressed' : 'normal') : 'disabled'] ?? images.normal;
    for (const image of Object.values(images)) if (image) image.visible = image === shown;
  }
}

/** An item that shows one of several others, and goes on to the next when it is chosen. */
export class MenuItemToggle extends MenuItem {
  private _items: readonly MenuItem[] = [];
  private index = 0;

  get items(): readonly MenuItem[] {
    return this._items;
  }
  set items(items: readonly MenuItem[]) {
    if (items.some((item) => item === this || this.isInside(item) || (item.parent ?? this) !== this)) {
      throw new Error("a toggle's item cannot have another parent, or be the toggle or a node around it");
    }
    const previous = this._items;
    const shown = this.current;
    this._items = items.map((item) => item.retain());
    if (this.index >= items.length) this.index = 0;
    this.show(shown);
    for (const item of previous) item.release('its toggle let go of it');
  }

  get current(): MenuItem | undefined {
    return this._items.at(this.index);
  }

  get currentIndex(): number {
    return this.index;
  }
  set currentIndex(index: number) {
    if (!this._items[index]) throw new RangeError(`the toggle has ${this._items.length} items, and none at ${index}`);
    const shown = this.current;
    this.index = index;
    this.show(shown);
  }

  private show(previous: MenuItem | undefined): void {
    const { current } = this;
    if (current === previous) return;
    if (previous) this.removeChild(previous, false);
    if (!current) return;
    this.addChild(current);
    this.size = current.size;
    current.setPosition(this.width / 2, this.height / 2);
  }

  override activate(): void {
    if (this.enabled && this._items.length > 0) this.currentIndex = (this.index + 1) % this._items.length;
    super.activate();
  }

  protected override selectedChanged(): void {
    if (this.current) this.current.selected = this.selected;
  }

  protected override enabledChanged(): void {
    for (const item of this._items) item.enabled = this.enabled;
  }

  protected override dispose(): void {
    super.dispose();
    for (const item of this._items) item.release('its toggle was destroyed');
  }
}
