import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import { ParticleLoader } from '../effects/particles/particle-loader.ts';
import { Components } from '../scene/components.ts';
import { Node } from '../scene/node.ts';
import { Sprite } from '../scene/sprite.ts';
import { TileMap } from '../tiles/tile-map.ts';
import { type Edge, LayoutSystem } from '../ui/layout/layout-component.ts';
import type { CsbAssets } from './csb-assets.ts';
import { BoneNode, SkeletonNode } from './bone-node.ts';
import { AudioComponent, EXTENSION_DATA, ExtensionData } from './components.ts';
import type { NodeOptions, NodeClass, Options } from './csb-options.ts';

/** Each makes one node, without its children. */
export type Builders<Classes extends NodeClass> = {
  [K in Classes]: (options: Options[K], assets: CsbAssets, panels: readonly Node[]) => Node;
};

/** Gives a new node to the frame's pool, so that it ends there should the load fail. */
export const autorelease = <T extends Node>(node: T): T => node.engine.pool.hold(node);

const EDGES = new Map<string, Edge>([
  ['LeftEdge', 'low'],
  ['BottomEdge', 'low'],
  ['RightEdge', 'high'],
  ['TopEdge', 'high'],
  ['BothEdge', 'both'],
]);

function setLayoutRules(node: Node, rules: NonNullable<NodeOptions['layout']>): void {
  const { x, y } = node.engine.service(LayoutSystem).componentOf(node);
  x.usesPositionPercent = rules.usesX;
  x.positionPercent = rules.x;
  x.usesSizePercent = rules.usesWidth;
  x.sizePercent = rules.width;
  x.stretches = rules.stretchesWidth;
  x.edge = EDGES.get(rules.horizontalEdge) ?? 'none';
  x.lowMargin = rules.left;
  x.highMargin = rules.right;
  y.usesPositionPercent = rules.usesY;
  y.positionPercent = rules.y;
  y.usesSizePercent = rules.usesHeight;
  y.sizePercent = rules.height;
  y.stretches = rules.stretchesHeight;
  y.edge = EDGES.get(rules.verticalEdge) ?? 'none';
  y.lowMargin = rules.bottom;
  y.highMargin = rules.top;
}

/** Sets what every node has. Here and in the builders, `Object.assign` would take several times as long. */
export function applyNodeOptions<T extends Node>(node: T, base: NodeOptions): T {
  const { size, anchor } = base;
  node.name = base.name;
  node.tag = base.tag;
  node.localZ = base.localZ;
  node.visible = base.visible;
  node.opacity = base.opacity;
  node.color = base.color;
  node.setSize(size.width, size.height);
  node.cascadesColor = node.cascadesOpacity = true;
  node.setPosition(base.position.x, base.position.y);
  node.setScale(base.scale.x, base.scale.y);
  node.setRotationSkew(base.rotation.x, base.rotation.y);
  // Cocos takes the middle to be every node's default, and layouts were made to suit.
  if (anchor.x !== 0.5 || anchor.y !== 0.5) node.anchor = anchor;
  node.engine.service(Components).defer(node, () => addComponents(node, base));
  return node;
}

function addComponents(node: Node, base: NodeOptions): void {
  const components = node.engine.service(Components);
  const data = new ExtensionData();
  data.actionTag = base.actionTag;
  data.customProperty = base.customProperty;
  components.remove(node, EXTENSION_DATA);
  components.add(node, data);
  if (base.layout) setLayoutRules(node, base.layout);
}

export function plainNode({ base }: { base: NodeOptions }, { engine }: CsbAssets): Node {
  return applyNodeOptions(autorelease(new Node(engine)), base);
}

function bone(made: BoneNode, { base, length, blend = made.blend }: Options['BoneNode']): Node {
  return applyNodeOptions(Object.assign(autorelease(made), { length, blend }), base);
}

export const NODE_BUILDERS = {
  Node: plainNode,
  SingleNode: plainNode,
  BoneNode: (options, { engine }) => bone(new BoneNode(engine), options),
  SkeletonNode: (options, { engine }) => bone(new SkeletonNode(engine), options),

  Sprite({ base, image, blend }, assets) {
    const sprite = autorelease(new Sprite(assets.engine));
    const source = assets.image(image);
    const frames = assets.engine.service(SpriteFrameCache);
    const frame = source && (source.kind === 'file' ? frames.sharedForFile(source.name) : frames.get(source.name));
    // A sprite with no frame at all would be a white block.
    if (!frame) sprite.setLayout({ rect: { x: 0, y: 0, width: 0, height: 0 } });
    applyNodeOptions(sprite, base);
    if (frame) sprite.frame = frame;
    if (base.color.a !== 255) sprite.opacity = base.color.a;
    sprite.blend = blend ?? sprite.blend;
    sprite.flippedX = base.flippedX;
    sprite.flippedY = base.flippedY;
    return sprite;
  },

  Particle(options, assets) {
    const file = assets.file(options.file.path);
    const system = file && assets.engine.service(ParticleLoader).load(file);
    if (!system) return plainNode(options, assets);
    system.positionType = 'grouped';
    system.setBlend(options.blend ?? system.blend);
    return applyNodeOptions(autorelease(system), options.base);
  },

  GameMap(options, assets) {
    const file = assets.file(options.file.path);
    const map = file && TileMap.load(assets.engine, file);
    return map ? applyNodeOptions(autorelease(map), { ...options.base, size: map.size }) : plainNode(options, assets);
  },

  SimpleAudio(options, assets) {
    const node = plainNode(options, assets);
    const sound = { name: 'playable_extension', file: options.file.path, loops: options.loops };
    assets.engine.service(Components).add(node, Object.assign(new AudioComponent(assets.engine), sound));
    return node;
  },
} satisfies Partial<Builders<NodeClass>>;
