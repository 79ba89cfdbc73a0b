package dev.tenon.sdk.internal.binding;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong with a provider's declarations, so that all are reported together. */
public final class DeclarationErrors {
  /**
   * One thing that is wrong.
   *
   * @param type the class that it is in, if any
   * @param component the Java name of the component that it is in, or ""
   * @param text the whole message, which begins with the place
   */
  public record Mistake(@Nullable Class<?> type, String component, String text) {}

  /** Lists the mistakes for authors, and keeps their places for the annotation processor. */
  public static final class Refusal extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
    private final transient List<Mistake> mistakes;

    private Refusal(List<Mistake> mistakes) {
      super(mistakes.stream().map(Mistake::text).collect(joining("\n")));
      this.mistakes = mistakes;
    }

    public List<Mistake> mistakes() {
      return mistakes;
    }
  }

  private final Set<Mistake> found = new LinkedHashSet<>();

  /** The place is a class, a record's component or a name. */
  public void add(Object place, String message) {
    Object at = place instanceof Member member ? member.component() : place;
    String text = nameOf(at) + ": " + message;
    found.add(
        at instanceof DeclaredComponent component
            ? new Mistake(component.owner(), component.getName(), text)
            : new Mistake(at instanceof Class<?> type ? type : null, "", text));
  }

  public void addIf(boolean wrong, Object place, String message) {
    if (wrong) {
      add(place, message);
    }
  }

  public void throwIfAny() {
    if (!found.isEmpty()) {
      throw new Refusal(List.copyOf(found));
    }
  }

  private static String nameOf(Object place) {
    return place instanceof Class<?> type ? type.getSimpleName() : place.toString();
  }
}
