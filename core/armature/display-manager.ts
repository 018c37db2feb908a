import { ParticleSystem } from '../effects/particles/particle-system.ts';
import { type Point, rectContains } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import type { Armature } from './armature.ts';
import type { Bone } from './bone.ts';
import { ArmatureDisplayData, DisplayData, ParticleDisplayData, SpriteDisplayData } from './data.ts';
import type { Display } from './display.ts';
import { ArmatureDisplay, NodeDisplay, ParticleDisplay } from './node-displays.ts';
import { Skin } from './skin.ts';
import { SpriteDisplay } from './sprite-display.ts';

/** An armature imports this file, so `instanceof` would make a cycle. */
const isArmature = (node: Node): node is Armature => 'armatureData' in node;

/** The displays of one bone, and which of them it shows. */
export class DisplayManager extends Ref {
  list: Display[] = [];
  /** Negative for none. */
  index = -1;
  /** Whether a script has chosen the display, so that keys leave it alone. */
  isForced = false;
  isVisible = true;

  constructor(readonly bone: Bone) {
    super();
  }

  get current(): Display | undefined {
    return this.bone.pose.display;
  }

  /** An index past the list shows nothing, since the editor writes one for a bone without displays. */
  show(index: number): void {
    if (index === this.index) return;
    this.index = index;
    this.setCurrent(index < 0 ? undefined : this.list[index]);
  }

  change(index: number, force: boolean): void {
    this.isForced = force;
    this.show(index);
  }

  /** An unknown name changes nothing. */
  changeTo(name: string, force: boolean): void {
    const index = this.list.findIndex(({ data }) => data.name === name);
    if (index >= 0) this.change(index, force);
  }

  /** Replaces the display at an index, or else adds one at the end. */
  add(source: Node | DisplayData, index: number): void {
    const at = index >= 0 && index < this.list.length ? index : this.list.length;
    const display = source instanceof DisplayData ? this.fromData(source) : this.fromNode(source, at);
    const replaced = this.list[at] as Display | undefined;
    display.isCustom = true;
    this.list[at] = display;
    if (index === this.index) this.isForced = false;
    if (at === this.index) this.setCurrent(undefined);
    replaced?.dispose();
    // The same node may have been added again.
    display.adopt(display.data);
    if (at === this.index) this.setCurrent(display);
    this.bone.armature?.skeletonChanged();
  }

  remove(index: number): void {
    if (index < 0 || index >= this.list.length) return;
    if (index === this.index) this.show(-1);
    else if (index < this.index) this.index--;
    this.list.splice(index, 1)[0].dispose();
  }

  /** @param keeps Whether those that scripts added stay, as do those that the new list has too. */
  setList(list: readonly DisplayData[], keeps: boolean): void {
    const old = this.list;
    const fits = (display: Display | undefined, data: DisplayData): display is Display =>
      keeps && display?.data.constructor === data.constructor && display.data.name === data.name;
    // Should one fail, the list still has all that must be disposed of.
    this.list = old.slice();
    const next = list.map((data, i) => {
      const display = old.at(i);
      if (keeps && display?.isCustom) return display;
      if (!fits(display, data)) return this.list[this.list.push(this.fromData(data)) - 1];
      display.adopt(data);
      return display;
    });
    this.list = keeps ? next.concat(old.slice(list.length).filter(({ isCustom }) => isCustom)) : next;
    const current = this.index < 0 ? undefined : this.list[this.index];
    if (current !== this.current) this.setCurrent(current);
    for (const [i, display] of old.entries())
      if (display !== this.list[i] && !this.list.includes(display)) display.dispose();
    this.bone.armature?.skeletonChanged();
  }

  /** It has no effect while nothing is shown. */
  setVisible(isVisible: boolean): void {
    if (!this.current) return;
    this.isVisible = isVisible;
    this.current.isVisible = isVisible;
  }

  /** Whether the image that is shown has a point of the world within its rectangle. */
  contains(point: Point): boolean {
    const { current, bone } = this;
    if (!this.isVisible || !(current instanceof SpriteDisplay)) return false;
    const skin = current.existingNode;
    if (skin) return rectContains({ x: 0, y: 0, ...skin.size }, skin.fromWorld(point));
    return rectContains(current.rect, bone.toWorldTransform().after(current.data.matrix).inverse().apply(point));
  }

  /** @internal Gives a node that was made late the state that it would have had. */
  nodeMade(display: Display): void {
    const { bone } = this;
    bone.armature?.skeletonChanged();
    if (display !== this.current || !display.existingNode) return;
    display.isVisible = this.isVisible;
    bone.pose.invalidateTint();
    bone.pose.update();
  }

  protected override dispose(): void {
    this.setCurrent(undefined);
    for (const display of this.list.splice(0)) display.dispose();
  }

  private setCurrent(display: Display | undefined): void {
    this.current?.hidden();
    const { pose, tween } = this.bone;
    pose.display = display;
    if (!display) return;
    const color = this.bone.displayedColor;
    display.shown();
    display.isVisible = this.isVisible;
    pose.invalidateTint(pose.tints && tween.isPlaying);
    if (display.existingNode) display.tint(color.r, color.g, color.b, this.bone.displayedOpacity);
  }

  private fromData(data: DisplayData): Display {
    const { bone } = this;
    if (data instanceof SpriteDisplayData) return new SpriteDisplay(bone, data);
    if (data instanceof ParticleDisplayData) return new ParticleDisplay(bone, data);
    const nested = data instanceof ArmatureDisplayData ? bone.armature?.createNested(data.name, bone) : undefined;
    return new ArmatureDisplay(bone, data, nested);
  }

  private fromNode(node: Node, at: number): Display {
    const { bone } = this;
    for (let armature = bone.armature; armature; armature = armature.parentBone?.armature) {
      if (armature === node || armature.isInside(node)) throw new Error('a bone cannot show a node that it is part of');
    }
    if (node instanceof Skin) {
      // It takes the place on the bone of the image that it replaces, or else of the last one.
      const like = this.list.slice(0, at + 1).findLast((each) => each instanceof SpriteDisplay);
      const data = new SpriteDisplayData();
      return new SpriteDisplay(bone, like ? data.place(like.data.placement) : data, node);
    }
    if (node instanceof ParticleSystem) return new ParticleDisplay(bone, new ParticleDisplayData(), node);
    if (!isArmature(node)) return new NodeDisplay(bone, new DisplayData(), node);
    return new ArmatureDisplay(bone, Object.assign(new ArmatureDisplayData(), { name: node.name }), node);
  }
}
