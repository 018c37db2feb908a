/** Two bones that are joined at an elbow, with the first at the origin. Set the lengths and the target, then bend it. */
export class Limb {
  upper = NaN;
  lower = NaN;
  targetX = NaN;
  targetY = NaN;
  /** 1 or -1: the side to which the elbow turns. */
  side = NaN;
  /** How far the lower bone reaches across the upper, where the upper is scaled unevenly. Along it, `lower`. */
  lowerAcross = NaN;
  // The results, in radians: the direction of the upper bone, and that of the lower from the upper.
  shoulder = NaN;
  elbow = NaN;

  /** By the law of cosines. A target out of reach is pointed at. */
  bend(): void {
    const { upper, lower, targetX, targetY } = this;
    const cos = (targetX * targetX + targetY * targetY - upper * upper - lower * lower) / (2 * upper * lower);
    this.elbow = Math.acos(cos < -1 ? -1 : cos < 1 ? cos : 1) * this.side;
    this.lowerAcross = lower;
    this.aim();
  }

  /** The tip goes round an ellipse. Its squared distance from the origin is a quadratic in the elbow's cosine. */
  bendUnevenly(): void {
    const { upper, lower, lowerAcross: across, targetX, targetY } = this;
    const wanted = targetX * targetX + targetY * targetY;
    const a = lower * lower - across * across;
    const b = 2 * upper * lower;
    const rest = upper * upper + across * across;
    const root = Math.sqrt(b * b - 4 * a * (rest - wanted));
    const first = (root - b) / (2 * a);
    const second = (-root - b) / (2 * a);
    // Of two solutions, the one whose tip is less far along the upper bone.
    let cos = Math.abs(upper + lower * first) < Math.abs(upper + lower * second) ? first : second;
    if (!(Math.abs(cos) <= 1)) {
      // Out of reach: the nearest or the farthest that the tip can be.
      const turning = -b / (2 * a);
      const hasTurning = Math.abs(turning) <= 1;
      const nearest = hasTurning && a > 0 ? turning : -1;
      const farthest = hasTurning && a < 0 ? turning : 1;
      const middle = (a * (nearest * nearest + farthest * farthest) + b * (nearest + farthest)) / 2 + rest;
      cos = wanted <= middle ? nearest : farthest;
    }
    this.elbow = Math.acos(cos) * this.side;
    this.aim();
  }

  /** Turns the bent limb so that its tip lies towards the target. */
  private aim(): void {
    const { targetX, targetY } = this;
    const x = this.upper + this.lower * Math.cos(this.elbow);
    const y = this.lowerAcross * Math.sin(this.elbow);
    this.shoulder = Math.atan2(targetY * x - targetX * y, targetX * x + targetY * y);
  }
}
