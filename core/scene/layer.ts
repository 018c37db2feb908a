import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import { type ColorAlpha, packColor } from '../math/color.ts';
import type { Rect } from '../math/geometry.ts';
import { type Blend, BLEND_STRAIGHT, forPremultiplied } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { Dirty } from './dirty.ts';
import { Node } from './node.ts';

/** A node of the design size that is placed by its corner, and turns and scales about its centre. */
export class Layer extends Node {
  constructor(engine: Engine) {
    super(engine);
    coverStage(this);
  }
}

export class LayerColor extends Layer {
  private _blend: Blend = BLEND_STRAIGHT;

  constructor(engine: Engine, color: ColorAlpha) {
    super(engine);
    this.color = color;
    this.opacity = color.a;
  }

  get blend(): Blend {
    return this._blend;
  }
  set blend(blend: Blend) {
    this._blend = blend;
    this.invalidate(Dirty.Appearance);
  }

  override get drawBounds(): Rect {
    return this.ownRect;
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { texture, uv } = renderer.white;
    const blend = forPremultiplied(this.blend);
    // Cocos's colour is not premultiplied, so opacity does not dim it under any other source factor.
    const { r, g, b } = this.displayedColor;
    const color =
      blend === this.blend ? (packColor(r, g, b, 255) & 0xffffff) | (this.displayedOpacity << 24) : this.tint;
    renderer.rect(texture, blend, world, 0, 0, this.width, this.height, uv, color);
  }
}

/** What the director asks of a transition. The director sends both scenes their events. */
export interface SceneTransition {
  readonly destination: Scene;
  /** Whether the destination should now take the transition's place. */
  readonly finished: boolean;
  /** Called as the transition comes on stage. `origin` lives until the transition's `exit`. */
  start(origin: Scene | undefined): void;
}

/** The root of what the director shows. */
export class Scene extends Node {
  /** Only a scene that leads from one scene to another has it. */
  readonly transition: SceneTransition | undefined = undefined;
  /** Moves the nodes of the running scene in each frame, after the tasks and actions. */
  simulation: { advance(seconds: number): void } | undefined = undefined;

  constructor(engine: Engine) {
    super(engine);
    coverStage(this);
  }
}

function coverStage(node: Node): void {
  node.size = node.engine.view.designSize;
  node.ignoresAnchor = true;
  node.setAnchor(0.5, 0.5);
}
