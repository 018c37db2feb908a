import type { SceneStats } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import type { RenderBackend } from '../render/backend.ts';
import { Renderer } from '../render/renderer.ts';
import type { View } from '../render/view.ts';
import { RetainedWalker } from './cache/retained-walker.ts';
import type { Node } from './node.ts';
import { Perspective } from './perspective.ts';
import type { Clip } from './tree-walker.ts';

/** A renderer that also draws nodes. */
export class SceneRenderer extends Renderer {
  readonly perspective: Perspective;
  private readonly identity = new Affine();
  private readonly walker: RetainedWalker;
  /** The roots of the last frame. */
  private scene: Node | undefined = undefined;
  private overlay: Node | undefined = undefined;

  constructor(backend: RenderBackend, view: View, sceneStats: SceneStats, warn: (message: string) => void) {
    super(backend, view, warn);
    this.perspective = new Perspective(this, view);
    this.walker = new RetainedWalker(this, sceneStats);
  }

  /** Whether nodes are being drawn. */
  get isDrawing(): boolean {
    return this.walker.isWalking;
  }

  drawFrame(scene: Node | undefined, overlay: Node | undefined): void {
    const { walker, identity, scene: lastScene, overlay: lastOverlay } = this;
    walker.beginFrame();
    const isIntact = this.beginFrame();
    this.scene = scene;
    this.overlay = overlay;
    try {
      if (scene && !scene.dead) walker.drawRoot(scene, identity, isIntact && scene === lastScene);
      if (overlay && !overlay.dead) walker.drawRoot(overlay, identity, isIntact && overlay === lastOverlay);
    } finally {
      this.endFrame();
    }
  }

  /** Draws a node and its descendants, as if its parent were at `parentWorld`. */
  drawNode(node: Node, parentWorld: Affine): void {
    if (!node.dead) this.walker.draw(node, parentWorld, false);
  }

  /** Draws a node without its descendants, with its shader. `world` is the node's transform. */
  drawAlone(node: Node, world: Affine): void {
    this.walker.drawAlone(node, world);
  }

  /** Draws a group itself and its descendants. `world` is the group's transform. */
  drawContents(node: Node, world: Affine, clip?: Clip): void {
    this.walker.draw(node, world, true, clip);
  }
}
