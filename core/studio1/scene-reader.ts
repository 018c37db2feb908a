import { Armature } from '../armature/armature.ts';
import { ArmatureDataManager } from '../armature/data-manager.ts';
import { withoutEnding } from '../armature/data.ts';
import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import { SimpleAudio } from '../audio/simple-audio.ts';
import { ParticleLoader } from '../effects/particles/particle-loader.ts';
import type { Engine } from '../engine.ts';
import { type Component, Components } from '../scene/components.ts';
import { Node } from '../scene/node.ts';
import { Sprite } from '../scene/sprite.ts';
import { autorelease } from '../studio/build-nodes.ts';
import { AudioComponent } from '../studio/components.ts';
import type { Fields } from '../studio/export-file.ts';
import { TileMap } from '../tiles/tile-map.ts';
import { findNode } from '../ui/find-widget.ts';
import { AttributeComponent, ControllerComponent, RenderComponent } from './components.ts';
import { ExportFiles, NodeBudget } from './export-files.ts';
import { GUIReader } from './gui-reader.ts';

/** The order is that of Cocos's `AttachComponentType`: an object's node is an empty one, or else the one that it shows. */
export const ATTACH_MODES = ['empty', 'render'] as const;
export type AttachMode = (typeof ATTACH_MODES)[number];

const ATLAS_FRAME = 1;

type Make<T> = (engine: Engine, path: string, fields: Fields) => T | undefined;

function makeAudio(engine: Engine, file: string, loops: boolean | undefined): Component {
  const audio = Object.assign(new AudioComponent(engine), { file, loops: loops ?? false });
  if (loops === undefined) engine.service(SimpleAudio).mixer.load(file);
  else audio.playMusic();
  return audio;
}

/** By the component's class. Each gives a warning for a file that it cannot load. */
const NODE_MAKERS: Readonly<Record<string, Make<Node>>> = {
  CCSprite(engine, path, fields) {
    const frames = engine.service(SpriteFrameCache);
    const file = fields.object('fileData');
    const isFrame = file.integer('resourceType') === ATLAS_FRAME;
    if (isFrame) frames.addAtlas(file.text('plistFile'), `${withoutEnding(file.text('plistFile'))}.png`);
    const frame = isFrame ? frames.named(path) : frames.forFile(path);
    return frame && new Sprite(engine, frame);
  },
  CCTMXTiledMap: (engine, path) => TileMap.load(engine, path),
  CCParticleSystemQuad(engine, path) {
    const system = engine.service(ParticleLoader).load(path);
    system?.setPosition(0, 0);
    return system;
  },
  CCArmature(engine, path, fields) {
    const manager = engine.service(ArmatureDataManager);
    const file = engine.files.find(path) ?? path;
    manager.load(file);
    const data = [...manager.armatures.values()].find((each) => each.file === file);
    const armature = data && Armature.create(engine, data.name);
    if (fields.text('selectedactionname') !== '') armature?.animation.play(fields.text('selectedactionname'));
    return armature;
  },
  GUIComponent: (engine, path) => engine.service(GUIReader).load(engine.files.find(path) ?? path),
};

const COMPONENT_MAKERS: Readonly<Record<string, Make<Component>>> = {
  CCComAudio: (engine, path) => makeAudio(engine, path, undefined),
  CCBackgroundAudio: (engine, path, fields) => makeAudio(engine, path, fields.flag('loop')),
  CCComAttribute: (engine, path) =>
    engine.service(ExportFiles).load(path, ({ values }) => Object.assign(new AttributeComponent(), { file: values })),
};

function place(node: Node, fields: Fields): void {
  node.setPosition(fields.number('x'), fields.number('y'));
  node.setScale(fields.number('scalex', 1), fields.number('scaley', 1));
  node.rotation = fields.number('rotation');
  node.visible = fields.flag('visible', true);
  node.tag = fields.integer('objecttag', -1);
  node.localZ = fields.integer('zorder');
  node.name = fields.text('name');
  const canvas = fields.object('CanvasSize');
  if (fields.has('CanvasSize')) node.setSize(canvas.integer('_width'), canvas.integer('_height'));
}

/** Makes nodes from the files of Cocos Studio 1's scene editor, in which each object has a list of components. */
export class SceneReader {
  /** That of the last load. */
  mode: AttachMode = 'empty';
  /** Told of each component that is read. */
  onComponent: ((component: Component) => void) | undefined = undefined;
  private root: Node | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  /** A file that is missing or damaged gives a warning and `undefined`. The triggers are the file's, as JSON. */
  load(name: string, mode: AttachMode): { root: Node; triggers: string | undefined } | undefined {
    this.mode = mode;
    const loaded = this.engine.service(ExportFiles).load(name, (file) => {
      if (file.text('classname') !== 'CCNode') throw new Error('it is not a scene of Cocos Studio 1');
      const triggers = file.objects('Triggers').map(({ values }) => values);
      return {
        root: this.build(file, new NodeBudget(), 0),
        triggers: triggers.length > 0 ? JSON.stringify(triggers) : undefined,
      };
    });
    this.root = loaded?.root;
    return loaded;
  }

  /** In the scene that was loaded last. */
  nodeByTag(tag: number): Node | undefined {
    return findNode(this.root?.dead ? undefined : this.root, (node) => node.tag === tag);
  }

  forget(): void {
    this.root = this.onComponent = undefined;
  }

  private build(fields: Fields, budget: NodeBudget, depth: number): Node {
    const { engine } = this;
    budget.spend(depth);
    const components = fields.objects('components').flatMap((each) => this.readComponent(each) ?? []);
    // As in Cocos, an object shows one thing, and the root nothing.
    const render = depth > 0 ? components.findLast((each) => each instanceof RenderComponent) : undefined;
    const shown = this.mode === 'render' ? render?.node : undefined;
    const node = shown ?? autorelease(new Node(engine));
    place(node, fields);
    const others = components.filter((each) => !(each instanceof RenderComponent));
    for (const each of render && !shown ? [...others, render] : others) engine.service(Components).add(node, each);
    for (const child of fields.objects('gameobjects')) {
      if (child.text('classname') === 'CCNode') node.addChild(this.build(child, budget, depth + 1));
    }
    return node;
  }

  private readComponent(fields: Fields): Component | undefined {
    const className = fields.text('classname');
    const component = this.makeComponent(className, fields);
    if (!component) return undefined;
    this.engine.pool.hold(component).name = fields.text('name', className);
    this.onComponent?.(component);
    return component;
  }

  /** The class `CCScene` only holds the editor's settings. */
  private makeComponent(className: string, fields: Fields): Component | undefined {
    const { engine } = this;
    const path = fields.object('fileData').text('path');
    if (className === 'CCComController') return new ControllerComponent();
    if (path === '') return undefined;
    if (Object.hasOwn(COMPONENT_MAKERS, className)) return COMPONENT_MAKERS[className](engine, path, fields);
    const node = Object.hasOwn(NODE_MAKERS, className) ? NODE_MAKERS[className](engine, path, fields) : undefined;
    return node && Object.assign(new RenderComponent(), { node });
  }
}
