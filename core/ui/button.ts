import type { Engine } from '../engine.ts';
import type { Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Label } from '../text/label.ts';
import { showStateImage } from './state-images.ts';
import { type ImageKind, WidgetImage } from './widget-image.ts';
import { Scale9Widget } from './scale9-widget.ts';
import { ScaleTween } from './tween.ts';
import { WIDGET_STATES, type WidgetState } from './widget.ts';

const ZOOM_SECONDS = 0.05;

/** Without a pressed image it scales up when pressed, and without a disabled one it turns gray. */
export class Button extends Scale9Widget {
  readonly normal = new WidgetImage(this);
  /** How much it scales up, as a fraction of its size. */
  zoomScale = 0.1;
  /** Whether it scales up although it has a pressed image. */
  pressedActionEnabled = false;
  protected readonly images = [this.normal];
  /** Many buttons have only a normal image, so the others are made when they are first asked for. */
  private readonly made: Record<WidgetState, WidgetImage | undefined> & { normal: WidgetImage } = {
    normal: this.normal,
    pressed: undefined,
    disabled: undefined,
  };
  private pressedTween: ScaleTween | undefined = undefined;
  private caption: { label: Label; zoom: ScaleTween } | undefined = undefined;
  private loadsFirstImage = false;

  constructor(engine: Engine) {
    super(engine);
    this.touchEnabled = true;
  }

  get pressed(): WidgetImage {
    return this.made.pressed ?? this.addImage('pressed');
  }

  get disabled(): WidgetImage {
    return this.made.disabled ?? this.addImage('disabled');
  }

  private addImage(state: WidgetState): WidgetImage {
    const image = (this.made[state] = new WidgetImage(this));
    this.images.push(image);
    if (state === 'pressed') this.pressedTween = new ScaleTween(image);
    image.visible = false;
    if (this.sliced) image.fill = 'slice';
    image.giveInsets(this.commonInsets);
    image.fitTo(this);
    return image;
  }

  loadState(state: WidgetState, name: string, kind: ImageKind): void {
    if (name !== '' || this.made[state]) this.load(this[state], name, kind);
  }

  /** There is none until one is set or edited. */
  get title(): Label | undefined {
    return this.caption?.label;
  }

  setTitle(label: Label): void {
    const previous = this.title;
    if (label === previous) return;
    this.addProtectedChild(label, -1);
    this.caption = { label, zoom: new ScaleTween(label) };
    previous?.removeFromParent();
    label.setPosition(this.width / 2, this.height / 2);
    if (this.state === 'pressed') this.stateChanged();
  }

  /** Changes the title, and refits a button that takes its size from it. */
  editTitle(edit: (label: Label) => unknown): void {
    const label = this.title ?? new Label(this.engine);
    this.setTitle(label);
    edit(label);
    if (this.unifiesSize) this.size = this.sliced ? this.customSize : this.naturalSize;
    else if (this.ignoresSize) this.fitSize();
  }

  /** As in Cocos, a button that has its size from its title keeps it through the loading of its first image. */
  override load(image: WidgetImage, name: string, kind: ImageKind): void {
    this.loadsFirstImage = !this.normal.loaded;
    super.load(image, name, kind);
    this.loadsFirstImage = false;
  }

  protected override firstImageChanged(): void {
    if (this.ignoresSize && !this.unifiesSize) this.size = this.normal.originalSize;
    else super.firstImageChanged();
  }

  /** Drops an image. */
  clear(image: WidgetImage): void {
    image.load('', 'file');
    this.imagesChanged();
  }

  override get naturalSize(): Size {
    if (this.unifiesSize) {
      const [image, { width = 0, height = 0 } = {}] = [super.naturalSize, this.title];
      return { width: Math.max(width, image.width), height: Math.max(height, image.height) };
    }
    return (this.loadsFirstImage || !this.normal.loaded) && this.title?.text ? this.title.size : super.naturalSize;
  }

  override get virtualRenderer(): Node {
    return this[this.state];
  }

  protected override sizeChanged(): void {
    super.sizeChanged();
    this.title?.setPosition(this.width / 2, this.height / 2);
  }

  protected override stateChanged(): void {
    const { state, made } = this;
    const hasPressed = made.pressed?.loaded;
    showStateImage(made, state, this.pressedActionEnabled || !hasPressed ? this.zoomScale : 0);
    const zooms = state === 'pressed' && (this.pressedActionEnabled || !hasPressed);
    const scale = zooms ? 1 + this.zoomScale : 1;
    const seconds = zooms && hasPressed ? ZOOM_SECONDS : 0;
    this.pressedTween?.to(scale, scale, seconds);
    this.caption?.zoom.to(scale, scale, seconds);
  }

  protected override copyImages(model: this): void {
    for (const state of WIDGET_STATES) if (model.made[state]) this[state].copyFrom(model[state]);
  }

  protected override copyFrom(model: this): void {
    this.zoomScale = model.zoomScale;
    this.pressedActionEnabled = model.pressedActionEnabled;
    const { title } = model;
    if (title) this.editTitle((label) => label.copyText(title));
    super.copyFrom(model);
  }
}
