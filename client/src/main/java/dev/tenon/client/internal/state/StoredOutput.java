package dev.tenon.client.internal.state;

import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An output of the root module.
 *
 * @param value wholly known and unmarked: the constructor writes null for what may not be stored
 * @param deprecated the output block's message, or ""
 */
public record StoredOutput(
    Value value, boolean sensitive, String deprecated, Map<String, String> unknownFields) {
  public StoredOutput {
    value = Marks.strip(StoredAttributes.storable(value));
  }

  public StoredOutput(Value value, boolean sensitive) {
    this(value, sensitive, "", Map.of());
  }

  public StoredOutput withDeprecated(String message) {
    return new StoredOutput(value, sensitive, message, unknownFields);
  }

  /** The value, marked if the output is sensitive. */
  public Value markedValue() {
    return sensitive ? value.mark(Mark.SENSITIVE) : value;
  }

  StoredOutput succeeding(@Nullable StoredOutput earlier) {
    return earlier == null || !unknownFields.isEmpty()
        ? this
        : new StoredOutput(value, sensitive, deprecated, earlier.unknownFields);
  }

  @Override
  public String toString() {
    return markedValue().toString();
  }
}
