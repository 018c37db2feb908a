import type { Engine } from '../engine.ts';
import type { Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Label } from '../text/label.ts';
import { showOneOf } from './looks.ts';
import { Picture } from './picture.ts';
import { SlicedWidget } from './sliced-widget.ts';
import { Zoom } from './zoom.ts';

const ZOOM_SECONDS = 0.05;

/** Without a pressed picture it swells when pressed, and without a disabled one it turns gray. */
export class Button extends SlicedWidget {
  readonly normal = new Picture(this);
  readonly pressed = new Picture(this);
  readonly disabled = new Picture(this);
  /** How much it swells, as a fraction of its size. */
  zoomScale = 0.1;
  /** Whether it swells although it has a pressed picture. */
  zoomsWhenPressed = false;
  protected readonly pictures = [this.normal, this.pressed, this.disabled];
  private readonly pressedZoom = new Zoom(this.pressed);
  private caption: { label: Label; zoom: Zoom } | undefined = undefined;

  constructor(engine: Engine) {
    super(engine);
    this.touchEnabled = true;
    this.showLook();
  }

  /** There is none until one is set or edited. */
  get title(): Label | undefined {
    return this.caption?.label;
  }

  setTitle(label: Label): void {
    const previous = this.title;
    if (label === previous) return;
    this.addPart(label, -1);
    this.caption = { label, zoom: new Zoom(label) };
    previous?.removeFromParent();
    this.picturesChanged();
  }

  /** Changes the title, and refits a button that takes its size from it. */
  editTitle(edit: (label: Label) => unknown): void {
    const label = this.title ?? new Label(this.engine);
    this.setTitle(label);
    edit(label);
    this.fitSize();
  }

  override get naturalSize(): Size {
    return !this.normal.loaded && this.title?.text ? this.title.size : super.naturalSize;
  }

  override get virtualRenderer(): Node {
    return this[this.look];
  }

  protected override sizeChanged(): void {
    super.sizeChanged();
    this.title?.setPosition(this.width / 2, this.height / 2);
  }

  protected override showLook(): void {
    const { look, pressed } = this;
    showOneOf(this, look, this.zoomScale);
    const swells = look === 'pressed' && (this.zoomsWhenPressed || !pressed.loaded);
    const scale = swells ? 1 + this.zoomScale : 1;
    const seconds = swells && pressed.loaded ? ZOOM_SECONDS : 0;
    this.pressedZoom.to(scale, scale, seconds);
    this.caption?.zoom.to(scale, scale, seconds);
  }

  protected override copyFrom(model: this): void {
    this.zoomScale = model.zoomScale;
    this.zoomsWhenPressed = model.zoomsWhenPressed;
    const { title } = model;
    if (title) this.editTitle((label) => label.copyText(title));
    super.copyFrom(model);
  }
}
