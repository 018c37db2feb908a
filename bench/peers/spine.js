// The script of the page that the Spine benchmark opens. `peer/` is the folder that SPINE_PEER names.
import { TextureAtlas } from 'peer/@pixi-spine/base';
import { AtlasAttachmentLoader, SkeletonJson, Spine } from 'peer/@pixi-spine/runtime-3.8';
import { BaseTexture, Container, MIPMAP_MODES, Renderer } from 'peer/pixi.js';
import { compareContestants } from '../scenes/compare.ts';
import { HEIGHT, newCanvas, WIDTH } from '../scenes/plan.ts';
import { moonstage } from '../spine/moonstage.ts';
import { CHARACTERS, headStart, placeOf, STEP } from '../spine/plan.ts';

// A region's corners snap to a grid of subpixels, so its pixels depend on the diagonal that splits it into triangles.
// PixiJS's sprites use the other diagonal than Spine's own runtimes and ours.
const SPINE_DIAGONAL = new Uint16Array([0, 1, 3, 1, 2, 3]);

class Character extends Spine {
  newSprite(texture) {
    return Object.assign(super.newSprite(texture), { indices: SPINE_DIAGONAL });
  }
}

async function pixi({ json, atlas, image, skin, animation, scale }) {
  const renderer = new Renderer({ view: newCanvas(), width: WIDTH, height: HEIGHT, antialias: false });
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(image)]), { premultiplyAlpha: 'premultiply' });
  const texture = new BaseTexture(bitmap, { mipmap: MIPMAP_MODES.OFF });
  const regions = new TextureAtlas(atlas, (_, loaded) => loaded(texture));
  const data = new SkeletonJson(new AtlasAttachmentLoader(regions)).readSkeletonData(JSON.parse(json));
  const stage = new Container();
  const characters = Array.from({ length: CHARACTERS }, (_, i) => {
    const character = stage.addChild(new Character(data));
    character.autoUpdate = false;
    character.skeleton.setSkinByName(skin);
    character.position.set(...placeOf(i));
    character.scale.set(scale);
    character.state.setAnimation(0, animation, true).trackTime = headStart(i);
    return character;
  });
  return {
    gl: renderer.gl,
    frame() {
      for (const character of characters) character.update(STEP);
      renderer.render(stage);
    },
  };
}

window.compare = async (character) =>
  compareContestants({ Moonstage: await moonstage(character), PixiJS: await pixi(character) });
