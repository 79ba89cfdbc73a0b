package dev.tenon.testkit.providers.lab;

import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One object as the service keeps it. What a file lacks reads as absent. */
final class Document {
  private final Map<String, Value> fields;

  Document() {
    fields = new HashMap<>();
  }

  Document(Value object) {
    fields = new HashMap<>(object.entries());
  }

  Value toValue() {
    return Value.object(fields);
  }

  Document put(String name, Value value) {
    fields.put(name, value);
    return this;
  }

  Document put(String name, String text) {
    return put(name, Value.of(text));
  }

  Document put(String name, Optional<Value> value) {
    return put(name, value.orElse(Value.nullOf(Type.DYNAMIC)));
  }

  Document putAll(String name, Stream<Document> members) {
    return put(name, Value.tuple(members.map(Document::toValue).toList()));
  }

  Optional<Value> find(String name) {
    return Optional.ofNullable(fields.get(name)).filter(Value::isPresent);
  }

  Value get(String name) {
    return find(name).orElseThrow(() -> new ValueException("it has no " + name));
  }

  Optional<String> text(String name) {
    return find(name).map(Value::asString);
  }

  Optional<Integer> whole(String name) {
    return find(name).map(number -> number.asNumber().intValueExact());
  }

  Stream<Document> members(String name) {
    return find(name).stream().flatMap(array -> array.elements().stream()).map(Document::new);
  }
}
