import { expect, test } from "vitest";
import { isPublicAddress } from "../../../core/services/web/address.ts";

// prettier-ignore
const NOT_PUBLIC = [
  "127.0.0.1", "127.8.9.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.1.1", "169.254.7.7",
  "100.64.0.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fe80::1%eth0",
  "fd12::1", "fec0::1", "ff02::1", "::ffff:127.0.0.1", "::ffff:a00:1", "::7f00:1", "64:ff9b::a00:1", "2002:7f00:1::",
  "2001:db8::1", "localhost", "",
];

test.each(NOT_PUBLIC)("%j is not a public address", (address) => expect(isPublicAddress(address)).toBe(false));

test.each(["93.184.216.34", "172.32.0.1", "2a00:1450::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"])(
  "%s is a public address",
  (address) => expect(isPublicAddress(address)).toBe(true),
);
