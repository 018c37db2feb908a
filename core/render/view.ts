import type { Point, Rect, Size } from '../math/geometry.ts';

/** How the design size is fitted to the frame. The order is that of `cc.ResolutionPolicy`. */
export const RESOLUTION_POLICIES = ['exactFit', 'noBorder', 'showAll', 'fixedHeight', 'fixedWidth'] as const;
export type ResolutionPolicy = (typeof RESOLUTION_POLICIES)[number];

/** Maps the design size, in which a game is laid out, onto the frame that shows it. */
export class View {
  /** Device pixels to a frame pixel. */
  pixelRatio = 1;
  /** Image pixels to a point, for the textures loaded from now on. */
  contentScale = 1;
  /** Whether what is turned out of the screen's plane looks smaller with distance. */
  hasPerspective = true;
  policy: ResolutionPolicy = 'showAll';
  designSize: Size;
  /** Frame pixels to a point. */
  scaleX = 1;
  scaleY = 1;
  /** Rises with each change of size. */
  version = 0;
  /** Until a game asks for a design size, it follows the frame. */
  private requested: Size | undefined = undefined;

  /** @param frameSize In CSS pixels. */
  constructor(public frameSize: Size) {
    this.designSize = frameSize;
  }

  resize(frameSize: Size, pixelRatio: number): void {
    this.frameSize = frameSize;
    this.pixelRatio = pixelRatio;
    this.fit();
  }

  setDesignSize({ width, height }: Size, policy: ResolutionPolicy): void {
    if (!(width > 0 && height > 0 && Number.isFinite(width * height))) {
      throw new Error(`the design size must be positive, not ${width}x${height}`);
    }
    this.requested = { width, height };
    this.policy = policy;
    this.fit();
  }

  /** The eye is over the middle of the design area, and sees its height within 60 degrees. */
  get eyeDistance(): number {
    return (this.designSize.height * Math.sqrt(3)) / 2;
  }

  /** Where the design area lies in the frame, in frame pixels from the lower left. */
  get viewport(): Rect {
    const width = this.designSize.width * this.scaleX;
    const height = this.designSize.height * this.scaleY;
    return { x: (this.frameSize.width - width) / 2, y: (this.frameSize.height - height) / 2, width, height };
  }

  /** The part of the design area that can be seen. */
  get visibleRect(): Rect {
    if (this.policy !== 'noBorder') return { x: 0, y: 0, ...this.designSize };
    const width = this.frameSize.width / this.scaleX;
    const height = this.frameSize.height / this.scaleY;
    return { x: (this.designSize.width - width) / 2, y: (this.designSize.height - height) / 2, width, height };
  }

  /** Converts from frame pixels, counted from the upper left as a page counts them. */
  toDesign({ x, y }: Point): Point {
    const { viewport } = this;
    return { x: (x - viewport.x) / this.scaleX, y: (this.frameSize.height - y - viewport.y) / this.scaleY };
  }

  toFrame({ x, y }: Point): Point {
    const { viewport } = this;
    return { x: x * this.scaleX + viewport.x, y: this.frameSize.height - y * this.scaleY - viewport.y };
  }

  /** Converts between design coordinates and Cocos's view coordinates, whose y runs down. It is its own inverse. */
  flip({ x, y }: Point): Point {
    return { x, y: this.designSize.height - y };
  }

  private fit(): void {
    const frame = this.frameSize;
    let { width, height } = this.requested ?? frame;
    let [scaleX, scaleY] = [frame.width / width, frame.height / height];
    if (this.policy === 'noBorder') scaleX = scaleY = Math.max(scaleX, scaleY);
    else if (this.policy === 'showAll') scaleX = scaleY = Math.min(scaleX, scaleY);
    else if (this.policy === 'fixedHeight') width = roundUp(frame.width / (scaleX = scaleY));
    else if (this.policy === 'fixedWidth') height = roundUp(frame.height / (scaleY = scaleX));
    this.designSize = { width, height };
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    this.version++;
  }
}

/** A length that is whole but for a rounding error stays as it is. */
function roundUp(length: number): number {
  return Math.ceil(length - 1e-6);
}
