import * as Phaser from 'phaser';
import * as plan from '../scenes/plan.ts';

const { WIDTH, HEIGHT, SIDE } = plan;
/** Whole, because a tween that falls a rounding error short of its end rests there for a frame. */
export const FRAME_MS = 16;

/** @returns The texture's key. Its frames are numbered by colour. */
export function addSheet(scene: Phaser.Scene): string {
  const texture = scene.textures.addCanvas('sheet', plan.sheet());
  plan.COLOURS.forEach((_, i) => texture?.add(i, 0, i * SIDE, 0, SIDE, SIDE));
  return 'sheet';
}

function scatter(path: Int32Array, scene: Phaser.Scene): Phaser.GameObjects.Image[] {
  const key = addSheet(scene);
  return Array.from({ length: path.length / 3 }, (_, i) =>
    scene.add.image(path[3 * i], path[3 * i + 1], key, i % plan.COLOURS.length),
  );
}

function drawVariety(scene: Phaser.Scene): void {
  const { add, tweens, game } = scene;
  for (let i = 0; i < plan.VARIETY.copies; i++) {
    const nodes = [
      add.container(0, 0, [add.container()]),
      add.image(0, 0, '__WHITE'),
      add.sprite(0, 0, '__WHITE'),
      add.nineslice(0, 0, '__WHITE', undefined, 8, 8, 1, 1, 1, 1),
      add.tileSprite(0, 0, 8, 8, '__WHITE'),
      add.rectangle(0, 0, 4, 4, 0x090909),
      add.graphics().fillRect(0, 0, 4, 4),
      add.text(0, 0, 'HP'),
    ];
    for (const targets of nodes) {
      tweens.add({ targets, x: 9.5, y: 3.5, ease: 'Sine.easeIn', duration: 200, repeat: -1 });
      tweens.add({ targets, angle: 30, scale: 1.5, alpha: 0, duration: 200, repeat: -1 });
    }
  }
  for (let frame = 0; frame < plan.VARIETY.frames; frame++) game.step(0, FRAME_MS);
  tweens.killAll();
  for (const node of scene.children.getAll()) node.destroy();
}

export function contestant(build: (scene: Phaser.Scene) => ((frame: number) => void) | void): plan.Entrant {
  return async (varied) => {
    const scene = await new Promise<Phaser.Scene>((resolve) => {
      const setting = { type: Phaser.WEBGL, width: WIDTH, height: HEIGHT, banner: false, audio: { noAudio: true } };
      const scene = {
        create(this: Phaser.Scene): void {
          resolve(this);
        },
      };
      new Phaser.Game({ ...setting, canvas: plan.newCanvas(), render: { antialiasGL: false }, scene });
    });
    const { game } = scene;
    await new Promise((resolve) => setTimeout(resolve, 100));
    game.loop.sleep();
    game.canvas.remove();
    // Tweens read the wall clock by themselves.
    scene.tweens.getDelta = () => FRAME_MS;
    if (varied) drawVariety(scene);
    const update = build(scene);
    return {
      gl: (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl,
      frame(number) {
        update?.(number);
        game.step(number * FRAME_MS, FRAME_MS);
      },
    };
  };
}

export const phaser: plan.Scenes = {
  moving: contestant((scene) => {
    const path = plan.paths(plan.SPRITES);
    const images = scatter(path, scene);
    return (frame) => {
      for (let i = 0; i < images.length; i++) images[i].setPosition(plan.xOf(path, i, frame), path[3 * i + 1]);
    };
  }),

  actions: contestant((scene) => {
    const { count, frames } = plan.ACTIONS;
    for (const image of scatter(plan.paths(count, WIDTH - 200), scene)) {
      scene.tweens.add({ targets: image, x: image.x + frames, duration: frames * FRAME_MS });
    }
  }),

  patrols: contestant((scene) => {
    scatter(plan.paths(plan.ACTIONS.count, WIDTH - 200), scene).forEach((image, i) => {
      const frames = plan.patrolFrames(i);
      scene.tweens.add({ targets: image, x: image.x + frames, duration: frames * FRAME_MS, yoyo: true, repeat: -1 });
    });
  }),
};
