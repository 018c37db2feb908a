export interface GatewayLimits {
  readonly connections: number;
  readonly connectionsPerAddress: number;
  /** How long a client may take to upgrade, and a server to accept or to take the last bytes of a client that has gone. */
  readonly connectMs: number;
  /** A client that has not answered one ping by the next is dropped. */
  readonly heartbeatMs: number;
}

export const DEFAULT_LIMITS: GatewayLimits = {
  connections: 4096,
  connectionsPerAddress: 64,
  connectMs: 10_000,
  heartbeatMs: 30_000,
};
