import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";

export class ForbiddenAddress extends Error {}

const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");

/** True only for an IP address on the public internet. An IPv4 address inside an IPv6 one is judged as itself. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const ip = ipaddr.process(address);
  if (ip instanceof ipaddr.IPv4) return ip.range() === "unicast";
  if (ip.match(NAT64)) return isPublicAddress(ip.toByteArray().slice(12).join("."));
  return ip.range() === "unicast" && ip.match(GLOBAL_UNICAST);
}

/** A socket's own name lookup, so that the address which was checked is the address which is dialled. */
export function guardedLookup(allows: (address: string) => boolean): LookupFunction {
  return (host, options, callback) =>
    lookup(host, { ...options, all: true }, (error, found) => {
      const allowed = error ? [] : found.filter(({ address }) => allows(address));
      const [first] = allowed;
      if (!first) callback(error ?? new ForbiddenAddress(), []);
      else if (options.all) callback(null, allowed);
      else callback(null, first.address, first.family);
    });
}
