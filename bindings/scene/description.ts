import type { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';

/** By class, with `$` for the tag. Games tell kinds of node apart by these, so each is spelled as in Cocos. */
const DESCRIPTIONS: Readonly<Record<string, string>> = {
  'cc.Node': '<Node | Tag = $',
  'cc.Scene': '<Scene | tag = $>',
  'cc.Sprite': '<Sprite | Tag = $>',
  'cc.SpriteBatchNode': '<SpriteBatchNode | tag = $>',
  'cc.Layer': '<Layer | Tag = $>',
  'cc.LayerColor': '<LayerColor | Tag = $>',
  'cc.LayerGradient': '<LayerGradient | Tag = $>',
  'cc.Menu': '<Menu | Tag = $>',
  'cc.MenuItem': '<MenuItem | tag = $>',
  'cc.ParticleSystemQuad': '<ParticleSystemQuad | Tag = $>',
  'cc.TMXLayer': '<TMXLayer | tag = $>',
  'cc.TMXTiledMap': '<TMXTiledMap | Tag = $',
};

export function describeNode(node: Node, lua: Binder): string {
  let bound = lua.classes.named(lua.describe(lua.handles.wrap(node)));
  while (bound && !(bound.name in DESCRIPTIONS)) bound = bound.base;
  return DESCRIPTIONS[bound?.name ?? 'cc.Node'].replace('$', String(node.tag));
}
