import { ActionManager } from '../../core/actions/action-manager.ts';
import { MoveBy } from '../../core/actions/move.ts';
import { RepeatForever } from '../../core/actions/repeat.ts';
import { Sequence } from '../../core/actions/sequence.ts';
import type { FileMap } from '../../core/assets/project.ts';
import { Label } from '../../core/text/label.ts';
import {
  createRuntime,
  Node,
  type Runtime,
  type Scene,
  Sprite,
  SpriteFrame,
  Texture,
} from '../../host/browser/index.ts';
import script from './main.lua?raw';
import * as plan from './plan.ts';

const { HEIGHT, SIDE } = plan;

interface Stage {
  readonly runtime: Runtime;
  readonly scene: Scene;
  /** Adds sprites of each colour in turn, at the starts of their paths. */
  readonly scatter: (path: Int32Array, parent?: Node) => Sprite[];
}

async function png(canvas: HTMLCanvasElement): Promise<Uint8Array> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  return new Uint8Array(await (blob as Blob).arrayBuffer());
}

function fnt(): string {
  const { width, height, characters } = plan.GLYPH;
  const glyphs = Array.from(characters, (character, i) => {
    const place = `x=${i * width} y=0 width=${width} height=${height}`;
    return `char id=${character.charCodeAt(0)} ${place} xoffset=0 yoffset=0 xadvance=${width} page=0`;
  });
  const head = [`info size=${height}`, `common lineHeight=${height} base=${height}`, 'page id=0 file="glyphs.png"'];
  return [...head, ...glyphs].join('\n');
}

function textureOf(image: HTMLCanvasElement): Texture {
  return new Texture(image.width, image.height).setPixels(image);
}

/** @param build Gives what each frame does before the engine's step, if anything. */
function contestant(build: (stage: Stage) => ((frame: number) => void) | void): plan.Entrant {
  return async (varied) => {
    const canvas = plan.newCanvas();
    const project: FileMap = {
      'src/main.lua': script,
      'res/sheet.png': await png(plan.sheet()),
      'res/glyphs.png': await png(plan.glyphSheet()),
      'res/glyphs.fnt': fnt(),
    };
    const runtime = await createRuntime({ project, canvas, data: null, vm: 'compiled' });
    const { engine } = runtime;
    if (varied) runtime.call('addVariety', plan.VARIETY.copies);
    for (let frame = 0; frame < plan.VARIETY.frames; frame++) runtime.step(1 / 60);
    runtime.call('clearStage');
    const scene = engine.director.runningScene as Scene;
    const texture = textureOf(plan.sheet());
    const frames = plan.COLOURS.map(
      (_, i) => new SpriteFrame(texture, { rect: { x: i * SIDE, y: 0, width: SIDE, height: SIDE } }),
    );
    const scatter = (path: Int32Array, parent: Node = scene): Sprite[] =>
      Array.from({ length: path.length / 3 }, (_, i) => {
        const sprite = new Sprite(engine, frames[i % frames.length]);
        sprite.setPosition(path[3 * i], HEIGHT - path[3 * i + 1]);
        parent.addChild(sprite);
        return sprite;
      });
    const update = build({ runtime, scene, scatter });
    return {
      gl: canvas.getContext('webgl2') as WebGL2RenderingContext,
      frame(number) {
        update?.(number);
        runtime.step(1 / 60);
        if (runtime.errorCount > 0) throw new Error('the script failed');
      },
    };
  };
}

export const moonstage: Required<plan.Scenes> = {
  moving: contestant(({ scatter }) => {
    const path = plan.paths(plan.SPRITES);
    const sprites = scatter(path);
    return (frame) => {
      for (let i = 0; i < sprites.length; i++)
        sprites[i].setPosition(plan.xOf(path, i, frame), HEIGHT - path[3 * i + 1]);
    };
  }),

  movingFromLua: contestant(({ runtime }) => void runtime.call('move', Array.from(plan.paths(plan.SPRITES)))),

  still: contestant(({ scatter }) => {
    const path = plan.paths(plan.SPRITES);
    const sprites = scatter(path);
    return (frame) => {
      for (let i = 0; i < plan.MOVERS; i++) {
        const at = plan.mover(i, frame);
        sprites[at].setPosition(plan.xOf(path, at, frame), HEIGHT - path[3 * at + 1]);
      }
    };
  }),

  tree: contestant(({ scene }) => {
    const { chains, depth, arm } = plan.TREE;
    const frames = plan.COLOURS.map((colour) => new SpriteFrame(textureOf(plan.sheet([colour]))));
    const path = plan.paths(chains);
    const nodes = Array.from({ length: chains * depth }, (_, i) => new Sprite(scene.engine, frames[i % frames.length]));
    nodes.forEach((node, i) => {
      // A child is placed from its parent's corner, where a peer's is placed from the anchor.
      if (i % depth > 0) node.setPosition(SIDE / 2 + arm, SIDE / 2);
      else node.setPosition(path[(3 * i) / depth], HEIGHT - path[(3 * i) / depth + 1]);
      (i % depth > 0 ? nodes[i - 1] : scene).addChild(node);
    });
    return (frame) => {
      for (let i = 0; i < nodes.length; i++) nodes[i].rotation = plan.angleOf(i, frame);
    };
  }),

  world: contestant(({ scene, scatter }) => {
    const world = new Node(scene.engine);
    scene.addChild(world);
    scatter(plan.paths(plan.WORLD.sprites, plan.WORLD.width, plan.WORLD.height), world);
    return (frame) => {
      const { x, y } = plan.camera(frame);
      world.setPosition(-x, y);
    };
  }),

  labels: contestant(({ runtime, scene }) => {
    runtime.call('addLabels', plan.LABELS.count);
    const labels = scene.children.filter((child) => child instanceof Label);
    labels.forEach((label, i) => {
      const [x, y] = plan.labelPlace(i);
      label.setAnchor(0, 1);
      label.setPosition(x, HEIGHT - y);
      label.text = plan.textOf(i, 0);
    });
    return (frame) => {
      for (let i = 0; i < plan.LABELS.changing; i++) {
        const at = plan.changingLabel(i, frame);
        labels[at].text = plan.textOf(at, frame);
      }
    };
  }),

  actions: contestant(({ scene, scatter }) => {
    const { count, frames } = plan.ACTIONS;
    const manager = scene.engine.service(ActionManager);
    for (const sprite of scatter(plan.paths(count, plan.WIDTH - 200))) {
      manager.run(sprite, new MoveBy(frames / 60, { x: frames, y: 0 }));
    }
  }),

  patrols: contestant(({ scene, scatter }) => {
    const manager = scene.engine.service(ActionManager);
    scatter(plan.paths(plan.ACTIONS.count, plan.WIDTH - 200)).forEach((sprite, i) => {
      const move = new MoveBy(plan.patrolFrames(i) / 60, { x: plan.patrolFrames(i), y: 0 });
      manager.run(sprite, new RepeatForever(new Sequence([move, move.reverse()])));
    });
  }),

  churn: contestant(({ runtime }) => void runtime.call('churn', Array.from(plan.paths(plan.BORN)))),
};
