import * as Pixi from 'pixi.js';
import * as plan from '../scenes/plan.ts';

const { WIDTH, HEIGHT, SIDE } = plan;

export function sheetFrames(): Pixi.Texture[] {
  const { source } = Pixi.Texture.from(plan.sheet());
  return plan.COLOURS.map((_, i) => new Pixi.Texture({ source, frame: new Pixi.Rectangle(i * SIDE, 0, SIDE, SIDE) }));
}

function newSprite(texture: Pixi.Texture, parent: Pixi.Container, x: number, y: number): Pixi.Sprite {
  const sprite = new Pixi.Sprite(texture);
  sprite.anchor.set(0.5);
  sprite.position.set(x, y);
  return parent.addChild(sprite);
}

function scatter(path: Int32Array, parent: Pixi.Container): Pixi.Sprite[] {
  const frames = sheetFrames();
  return Array.from({ length: path.length / 3 }, (_, i) =>
    newSprite(frames[i % frames.length], parent, path[3 * i], path[3 * i + 1]),
  );
}

function installFont(fontFamily: string): void {
  const { width, height, characters } = plan.GLYPH;
  const chars = Array.from(characters, (letter, i) => {
    const box = { x: i * width, y: 0, width, height, xOffset: 0, yOffset: 0, xAdvance: width };
    return [letter, { id: letter.charCodeAt(0), page: 0, letter, kerning: {}, ...box }] as const;
  });
  const metrics = { fontSize: height, lineHeight: height, baseLineOffset: 0 };
  const data = { fontFamily, ...metrics, pages: [{ id: 0, file: '' }], chars: Object.fromEntries(chars) };
  Pixi.Cache.set(
    `${fontFamily}-bitmap`,
    new Pixi.BitmapFont({ data, textures: [Pixi.Texture.from(plan.glyphSheet())] }),
  );
}

function drawVariety(renderer: Pixi.Renderer): void {
  const stage = new Pixi.Container();
  const [texture] = sheetFrames();
  for (let i = 0; i < plan.VARIETY.copies; i++) {
    stage.addChild(
      new Pixi.Container({ children: [new Pixi.Container()] }),
      new Pixi.Sprite(texture),
      new Pixi.AnimatedSprite([texture], false),
      new Pixi.NineSliceSprite({ texture }),
      new Pixi.TilingSprite({ texture, width: 8, height: 8 }),
      new Pixi.Graphics().rect(0, 0, 4, 4).fill(0x090909),
      new Pixi.BitmapText({ text: 'HP', style: { fontFamily: 'glyphs' } }),
      new Pixi.Text({ text: 'HP' }),
    );
  }
  for (let frame = 0; frame < plan.VARIETY.frames; frame++) {
    for (const node of stage.children) {
      node.position.set(20.5 + frame, 100.5);
      node.scale.set(1 + frame / 100);
      node.angle = frame;
      node.alpha = 1 - frame / 100;
    }
    renderer.render(stage);
  }
  stage.destroy({ children: true });
}

export function contestant(build: (stage: Pixi.Container) => (frame: number) => void): plan.Entrant {
  return async (varied) => {
    const renderer = new Pixi.WebGLRenderer();
    await renderer.init({ canvas: plan.newCanvas(), width: WIDTH, height: HEIGHT, antialias: false, background: 0 });
    installFont('glyphs');
    if (varied) drawVariety(renderer);
    const stage = new Pixi.Container();
    const update = build(stage);
    return {
      gl: renderer.gl,
      frame(number) {
        update(number);
        renderer.render(stage);
      },
    };
  };
}

const moving = contestant((stage) => {
  const path = plan.paths(plan.SPRITES);
  const sprites = scatter(path, stage);
  return (frame) => {
    for (let i = 0; i < sprites.length; i++) sprites[i].position.set(plan.xOf(path, i, frame), path[3 * i + 1]);
  };
});

export const pixi: plan.Scenes = {
  moving,
  movingFromLua: moving,

  still: contestant((stage) => {
    const path = plan.paths(plan.SPRITES);
    const sprites = scatter(path, stage);
    return (frame) => {
      for (let i = 0; i < plan.MOVERS; i++) {
        const at = plan.mover(i, frame);
        sprites[at].position.set(plan.xOf(path, at, frame), path[3 * at + 1]);
      }
    };
  }),

  tree: contestant((stage) => {
    const { chains, depth, arm } = plan.TREE;
    const frames = plan.COLOURS.map((colour) => Pixi.Texture.from(plan.sheet([colour])));
    const path = plan.paths(chains);
    // PixiJS 8 deprecates giving a sprite children, but still draws them, and faster than with a container for each.
    const nodes: Pixi.Sprite[] = [];
    for (let i = 0; i < chains * depth; i++) {
      const texture = frames[i % frames.length];
      if (i % depth > 0) nodes.push(newSprite(texture, nodes[i - 1], arm, 0));
      else nodes.push(newSprite(texture, stage, path[(3 * i) / depth], path[(3 * i) / depth + 1]));
    }
    return (frame) => {
      for (let i = 0; i < nodes.length; i++) nodes[i].angle = plan.angleOf(i, frame);
    };
  }),

  world: contestant((stage) => {
    // As a render group it moves on the GPU.
    const world = stage.addChild(new Pixi.Container({ isRenderGroup: true }));
    const path = plan.paths(plan.WORLD.sprites, plan.WORLD.width, plan.WORLD.height);
    for (const sprite of scatter(path, world)) sprite.cullable = true;
    // The culler goes by the transforms of the frame before, which is its faster way, so it is given a margin.
    const view = new Pixi.Rectangle(0, 0, WIDTH, HEIGHT).pad(8);
    return (frame) => {
      const { x, y } = plan.camera(frame);
      world.position.set(-x, -y);
      Pixi.Culler.shared.cull(stage, view);
    };
  }),

  labels: contestant((stage) => {
    const style = new Pixi.TextStyle({ fontFamily: 'glyphs', fontSize: plan.GLYPH.height, fill: 0xffffff });
    const labels = Array.from({ length: plan.LABELS.count }, (_, i) => {
      const [x, y] = plan.labelPlace(i);
      return stage.addChild(new Pixi.BitmapText({ text: plan.textOf(i, 0), style, x, y }));
    });
    return (frame) => {
      for (let i = 0; i < plan.LABELS.changing; i++) {
        const at = plan.changingLabel(i, frame);
        labels[at].text = plan.textOf(at, frame);
      }
    };
  }),

  churn: contestant((stage) => {
    const frames = sheetFrames();
    const path = plan.paths(plan.BORN);
    const sprites: Pixi.Sprite[] = [];
    return (frame) => {
      for (const sprite of sprites) sprite.destroy();
      for (let i = 0; i < plan.BORN; i++) {
        sprites[i] = newSprite(frames[i % frames.length], stage, plan.xOf(path, i, frame), path[3 * i + 1]);
      }
    };
  }),
};
