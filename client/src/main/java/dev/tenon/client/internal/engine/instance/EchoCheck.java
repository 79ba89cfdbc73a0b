package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.secrets.Echoes;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Looks at each object that a provider returns for copies of its unstored values. */
public final class EchoCheck {
  private EchoCheck() {}

  /** Warns of each copy, and returns the object as it is. */
  public static RemoteObject run(Calls calls, Value config, RemoteObject object) {
    Subject subject = calls.subject();
    if (subject.unstored().patterns().isEmpty()) {
      return object;
    }
    calls.wiring().secrets().notice(object.value());
    Echoes echoes = new Echoes(config, object.value());
    List<String> places = new ArrayList<>();
    echoes.in(object.value()).forEach(path -> places.add(subject.instance() + "." + path));
    if (echoes.isIn(object.privateData().asUtf8())) {
      places.add("the private data of " + subject.instance());
    }
    if (object.identity() != null && !echoes.in(object.identity()).isEmpty()) {
      places.add("the identity of " + subject.instance());
    }
    places.forEach(place -> calls.wiring().diagnostics().add(subject.place(Echoes.warning(place))));
    return object;
  }

  /** The object as it may be printed: without its unstored parts, and with their copies masked. */
  public static Value printable(Subject subject, Value config, Value object) {
    if (subject.unstored().patterns().isEmpty()) {
      return object;
    }
    return Marks.at(
        UnstoredParts.hide(object), new Echoes(config, object).in(object), Mark.SENSITIVE);
  }
}
