/** The part of Chipmunk-js 6.1 that is used here. Angles are in radians, anticlockwise. */
declare module 'chipmunk' {
  namespace cp {
    interface Vect {
      readonly x: number;
      readonly y: number;
    }

    const v: {
      (x: number, y: number): Vect;
      add(a: Vect, b: Vect): Vect;
      sub(a: Vect, b: Vect): Vect;
      neg(a: Vect): Vect;
      dot(a: Vect, b: Vect): number;
      cross(a: Vect, b: Vect): number;
      dist(a: Vect, b: Vect): number;
      lerp(a: Vect, b: Vect, fraction: number): Vect;
      rotate(a: Vect, by: Vect): Vect;
    };
    const ALL_LAYERS: number;
    const NO_GROUP: number;

    function bb(left: number, bottom: number, right: number, top: number): object;
    /** Polygons are flat lists of x and y, clockwise. */
    function convexHull(corners: number[], result: null, tolerance: number): number[];
    function areaForPoly(corners: number[]): number;
    function centroidForPoly(corners: number[]): Vect;
    function momentForPoly(mass: number, corners: number[], offset: Vect): number;
    function momentForCircle(mass: number, inner: number, outer: number, offset: Vect): number;

    class Body {
      constructor(mass: number, moment: number);
      p: { x: number; y: number };
      vx: number;
      vy: number;
      v_biasx: number;
      v_biasy: number;
      w_bias: number;
      /** The angle, its cosine and sine, its speed, and the force and torque. */
      readonly a: number;
      readonly rot: Vect;
      w: number;
      f: Vect;
      t: number;
      readonly m: number;
      v_limit: number;
      w_limit: number;
      readonly space: Space | null;
      setMass(mass: number): void;
      setMoment(moment: number): void;
      setAngle(angle: number): void;
      applyForce(force: Vect, arm: Vect): void;
      applyImpulse(impulse: Vect, arm: Vect): void;
      getVelAtLocalPoint(point: Vect): Vect;
      getVelAtWorldPoint(point: Vect): Vect;
      local2World(point: Vect): Vect;
      world2Local(point: Vect): Vect;
      velocity_func(gravity: Vect, damping: number, seconds: number): void;
      position_func(seconds: number): void;
    }

    interface Contact {
      readonly p: Vect;
      readonly n: Vect;
    }

    abstract class Shape {
      body: Body | null;
      readonly space: Space | null;
      hashid: number;
      sensor: boolean;
      /** Restitution and friction. */
      e: number;
      u: number;
      /** By the other shape's kind: circle, segment, polygon. */
      collisionTable: readonly (((a: never, b: never) => Contact[]) | null)[];
      update(position: Vect, rotation: Vect): void;
      nearestPointQuery(point: Vect): { readonly p: Vect; readonly d: number };
    }
    class CircleShape extends Shape {
      constructor(body: Body | null, radius: number, centre: Vect);
      c: Vect;
      r: number;
      /** Names that start with t are in world space. */
      readonly tc: Vect;
    }
    class SegmentShape extends Shape {
      constructor(body: Body | null, a: Vect, b: Vect, radius: number);
      readonly r: number;
      readonly ta: Vect;
      readonly tb: Vect;
      setEndpoints(a: Vect, b: Vect): void;
    }
    class PolyShape extends Shape {
      constructor(body: Body | null, corners: number[], offset: Vect);
      readonly tVerts: number[];
      setVerts(corners: number[], offset: Vect): void;
    }
    function collideShapes(a: CircleShape, b: SegmentShape): Contact[];

    /** Two shapes that touch. The normals of its contacts point from `a` to `b`. */
    interface Arbiter {
      readonly a: Shape;
      readonly b: Shape;
      readonly body_a: Body;
      readonly body_b: Body;
      readonly contacts: readonly Contact[] | null;
      readonly state: string;
      e: number;
      u: number;
      surface_vr: Vect;
      ignore(): void;
    }

    class Space {
      gravity: Vect;
      readonly arbiters: readonly Arbiter[];
      readonly activeShapes: { velocityFunc: ((shape: Shape) => Vect) | null; collideStatic(): void };
      setDefaultCollisionHandler(
        begin: (arbiter: Arbiter) => boolean,
        preSolve: (arbiter: Arbiter) => boolean,
        postSolve: (arbiter: Arbiter) => void,
        separate: (arbiter: Arbiter) => void,
      ): void;
      addBody(body: Body): void;
      removeBody(body: Body): void;
      addShape(shape: Shape): void;
      removeShape(shape: Shape): void;
      addConstraint(constraint: Constraint): void;
      removeConstraint(constraint: Constraint): void;
      step(seconds: number): void;
      nearestPointQuery(
        point: Vect,
        reach: number,
        layers: number,
        group: number,
        found: (shape: Shape, distance: number) => void,
      ): void;
      segmentQuery(
        from: Vect,
        to: Vect,
        layers: number,
        group: number,
        found: (shape: Shape, fraction: number, normal: Vect) => void,
      ): void;
      bbQuery(box: object, layers: number, group: number, found: (shape: Shape) => void): void;
    }

    abstract class Constraint {
      readonly space: Space | null;
      maxForce: number;
      errorBias: number;
    }
    abstract class Anchored extends Constraint {
      anchr1: Vect;
      anchr2: Vect;
    }
    class PivotJoint extends Anchored {
      constructor(a: Body, b: Body, anchorA: Vect, anchorB: Vect);
    }
    class SlideJoint extends Anchored {
      constructor(a: Body, b: Body, anchorA: Vect, anchorB: Vect, min: number, max: number);
      min: number;
      max: number;
    }
    class PinJoint extends Anchored {
      constructor(a: Body, b: Body, anchorA: Vect, anchorB: Vect);
      dist: number;
    }
    class DampedSpring extends Anchored {
      constructor(a: Body, b: Body, anchorA: Vect, anchorB: Vect, length: number, stiffness: number, damping: number);
      restLength: number;
      stiffness: number;
      damping: number;
    }
    class GrooveJoint extends Constraint {
      constructor(a: Body, b: Body, from: Vect, to: Vect, anchorB: Vect);
      anchr2: Vect;
      setGrooveA(point: Vect): void;
      setGrooveB(point: Vect): void;
    }
    class DampedRotarySpring extends Constraint {
      constructor(a: Body, b: Body, restAngle: number, stiffness: number, damping: number);
      restAngle: number;
      stiffness: number;
      damping: number;
    }
    class RotaryLimitJoint extends Constraint {
      constructor(a: Body, b: Body, min: number, max: number);
      min: number;
      max: number;
    }
    class RatchetJoint extends Constraint {
      constructor(a: Body, b: Body, phase: number, ratchet: number);
      angle: number;
      phase: number;
      ratchet: number;
    }
    class GearJoint extends Constraint {
      constructor(a: Body, b: Body, phase: number, ratio: number);
      phase: number;
      setRatio(ratio: number): void;
    }
    class SimpleMotor extends Constraint {
      constructor(a: Body, b: Body, rate: number);
      rate: number;
    }
  }
  export default cp;
}
