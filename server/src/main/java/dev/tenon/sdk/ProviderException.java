package dev.tenon.sdk;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A failure that is shown to the user in exactly your words, also if it is the cause of another
 * exception, such as a {@code CompletionException}.
 */
public final class ProviderException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The headline. */
  private final String summary;

  /** The attribute's path, or "". */
  private final String attribute;

  /** The failures that it stands for, if it is not one itself. */
  private final ProviderException @Nullable [] parts;

  /** A failure with a headline, and a detail that says what was found and what to do. */
  public ProviderException(String summary, String detail) {
    this(summary, detail, "", null);
  }

  /** The same, with a cause, which is logged and not shown. */
  public ProviderException(String summary, String detail, @Nullable Throwable cause) {
    this(summary, detail);
    initCause(cause);
  }

  private ProviderException(
      String summary, String detail, String attribute, ProviderException @Nullable [] parts) {
    super(detail);
    this.summary = summary;
    this.attribute = attribute;
    this.parts = parts;
  }

  /**
   * Several failures to throw at once. Users see each as an error of its own. The summary, detail
   * and attribute of the whole are those of the first.
   *
   * @throws IllegalArgumentException if there are none
   */
  public static ProviderException allOf(List<ProviderException> failures) {
    if (failures.isEmpty()) {
      throw new IllegalArgumentException("ProviderException.allOf needs at least one failure");
    }
    ProviderException first = failures.get(0);
    return new ProviderException(
        first.summary,
        first.detail(),
        first.attribute,
        failures.stream().flatMap(it -> it.errors().stream()).toArray(ProviderException[]::new));
  }

  /**
   * The same failure, pointing at an attribute as users write it: {@code disk_gb}, {@code
   * rule[0].port}, {@code tags["env"]} or, in a keyed set, {@code region["eu"].nodes}. A path that
   * the schema does not have is reported as a further error.
   */
  public ProviderException at(String attribute) {
    if (parts != null) {
      return allOf(errors().stream().map(it -> it.at(attribute)).toList());
    }
    ProviderException placed = new ProviderException(summary, detail(), attribute, null);
    if (getCause() != null) {
      placed.initCause(getCause());
    }
    return placed;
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

  /** The failures that were given to {@link #allOf}, or else this one alone. */
  public List<ProviderException> errors() {
    return parts == null ? List.of(this) : List.of(parts);
  }
}
