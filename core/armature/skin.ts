import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { RADIANS_PER_DEGREE } from '../math/geometry.ts';
import { Sprite } from '../scene/sprite.ts';
import type { Bone } from './bone.ts';
import type { BaseData } from './data.ts';

/** A sprite that a bone shows. As in Cocos, it stays where it was put on the bone, however a script moves it later. */
export class Skin extends Sprite {
  /** The name of the frame or the file that it was made from. */
  displayName = '';
  private _bone: Bone | undefined = undefined;
  private readonly placement = new Affine();
  private readonly inArmature = new Affine();

  /** A sprite with no frame at all would be a white block. */
  static empty(engine: Engine): Skin {
    const skin = new Skin(engine);
    skin.setLayout({ rect: { x: 0, y: 0, width: 0, height: 0 } });
    return skin;
  }

  get bone(): Bone | undefined {
    return this._bone?.dead ? undefined : this._bone;
  }
  set bone(bone: Bone | undefined) {
    this._bone = bone;
  }

  /** Puts its anchor at a place in the bone's space. */
  place({ x, y, scaleX, scaleY, skewX, skewY }: BaseData): void {
    this.setPosition(x, y);
    this.setScale(scaleX, scaleY);
    this.rotationSkewX = skewX / RADIANS_PER_DEGREE;
    this.rotationSkewY = -skewY / RADIANS_PER_DEGREE;
    super.computeWorld(new Affine(), this.placement);
  }

  override computeWorld(parent: Affine, out: Affine): Affine {
    const { bone, inArmature } = this;
    if (!bone || this.parent) return super.computeWorld(parent, out);
    return out.multiply(parent, bone.pose.toMatrix(inArmature).multiply(inArmature, this.placement));
  }

  override toWorldTransform(): Affine {
    const armature = this.parent ? undefined : this.bone?.armature?.outermost;
    return armature ? this.computeWorld(armature.toWorldTransform(), new Affine()) : super.toWorldTransform();
  }
}
