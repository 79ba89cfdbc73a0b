package dev.tenon.sdk;

import java.util.Optional;

/** A failure that is shown to the user in exactly your words. */
public final class ProviderException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The headline. */
  private final String summary;

  /** The attribute's name, or "". */
  private final String attribute;

  /** A failure with a headline, and a detail that says what was found and what to do. */
  public ProviderException(String summary, String detail) {
    this(summary, detail, "");
  }

  private ProviderException(String summary, String detail, String attribute) {
    super(detail);
    this.summary = summary;
    this.attribute = attribute;
  }

  /** The same failure, pointing at a top-level attribute, named as users write it. */
  public ProviderException at(String attribute) {
    return new ProviderException(summary, detail(), attribute);
  }

  /** The headline. */
  public String summary() {
    return summary;
  }

  /** The explanation. */
  public String detail() {
    return String.valueOf(getMessage());
  }

  /** The attribute that it points at. */
  public Optional<String> attribute() {
    return attribute.isEmpty() ? Optional.empty() : Optional.of(attribute);
  }
}
