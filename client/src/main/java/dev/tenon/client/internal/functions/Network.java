package dev.tenon.client.internal.functions;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.ipv6.IPv6Address;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A block of addresses.
 *
 * @param first the address, as a number
 * @param length the bits of the prefix
 * @param width the bits of an address: 32 or 128
 */
record Network(BigInteger first, int length, int width) {
  static final int V4 = 32;
  static final int V6 = 128;
  private static final BigInteger MAPPED = BigInteger.valueOf(0xffff);
  private static final Pattern DOTTED =
      Pattern.compile("0*(\\d{1,3})\\.0*(\\d{1,3})\\.0*(\\d{1,3})\\.0*(\\d{1,3})");
  private static final Pattern PREFIX = Pattern.compile("([^/]{1,100})/0*(\\d{1,3})");

  /** CIDR notation, or null. Leading zeros are allowed, and never mean octal. */
  static @Nullable Network parse(String text) {
    Matcher found = PREFIX.matcher(text);
    Network address = found.matches() ? parseAddress(found.group(1)) : null;
    if (address == null || Integer.parseInt(found.group(2)) > address.width) {
      return null;
    }
    int length = Integer.parseInt(found.group(2));
    int rest = address.width - length;
    return new Network(address.first.shiftRight(rest).shiftLeft(rest), length, address.width);
  }

  /** One address as a block of its own, or null. */
  static @Nullable Network parseAddress(String text) {
    if (text.contains(":")) {
      String bare = text.replaceAll("(?<![^:.])0+(?=\\p{XDigit})", "");
      boolean plain = bare.matches("[\\p{XDigit}:]*:(\\p{XDigit}*|\\d+(\\.\\d+){3})");
      IPAddress address = plain ? new IPAddressString(bare).getAddress() : null;
      return address == null ? null : new Network(address.getValue(), V6, V6);
    }
    Matcher found = DOTTED.matcher(text);
    if (!found.matches()) {
      return null;
    }
    long number = 0;
    for (int i = 1; i <= 4; i++) {
      int octet = Integer.parseInt(found.group(i));
      if (octet > 0xff) {
        return null;
      }
      number = (number << 8) | octet;
    }
    return new Network(BigInteger.valueOf(number), V4, V4);
  }

  BigInteger size() {
    return BigInteger.ONE.shiftLeft(width - length);
  }

  BigInteger last() {
    return first.or(size().subtract(BigInteger.ONE));
  }

  /** The IPv4 block that an IPv4-mapped one stands for; any other as it is. */
  Network unmapped() {
    return isMapped(first)
        ? new Network(first.xor(MAPPED.shiftLeft(V4)), Math.max(0, length - (V6 - V4)), V4)
        : this;
  }

  private boolean isMapped(BigInteger address) {
    return width == V6 && address.shiftRight(V4).equals(MAPPED);
  }

  /** An address of this block's family, in its canonical text. */
  String format(BigInteger address) {
    if (width == V6 && !isMapped(address)) {
      return new IPv6Address(address).toCanonicalString();
    }
    int bits = address.intValue();
    return (bits >>> 24)
        + "."
        + ((bits >> 16) & 0xff)
        + "."
        + ((bits >> 8) & 0xff)
        + "."
        + (bits & 0xff);
  }

  @Override
  public String toString() {
    return format(first) + "/" + unmapped().length;
  }
}
