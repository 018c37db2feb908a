import type { Transport } from '../../core/net/network.ts';
import { HostPolicy } from '../../core/net/policy.ts';

export const DEV_GATEWAY_PATH = '/moonstage-gateway';

/** The gateway of the server that this page came from. */
export const devGatewayOf = (allowHosts: readonly string[]): Transport['gateway'] => ({
  url: `ws://${location.host}${DEV_GATEWAY_PATH}`,
  policy: new HostPolicy(allowHosts),
});
