package dev.tenon.testkit.providers.lab;

import dev.tenon.sdk.Validator;

/** Accepts an IPv4 block, such as {@code 10.0.0.0/16}. */
final class Cidr implements Validator<String> {
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

  @Override
  public void validate(String value, Findings findings) {
    if (!value.matches("(" + OCTET + "\\.){3}" + OCTET + "/(3[0-2]|[12]?\\d)")) {
      findings.error("must be a CIDR block, such as \"10.0.0.0/16\"");
    }
  }
}
