package dev.tenon.client.internal.extension;

/** A service of the core that an optional module provides, by an entry in META-INF/services. */
public interface Extension {
  /** What users call it, such as the label of a backend block. */
  String type();
}
