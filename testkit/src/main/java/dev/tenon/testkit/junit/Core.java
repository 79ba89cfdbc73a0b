package dev.tenon.testkit.junit;

/** A program that plans and applies. */
public enum Core {
  /** Tenon, which runs in the test's JVM. */
  TENON,
  /** The program {@code tofu}. */
  OPENTOFU,
  /** The program {@code terraform}. */
  TERRAFORM
}
