package dev.tenon.sdk;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** A resource without {@code update}, whose service holds whatever it was given. */
class Fixed<T extends Record> implements Resource<T> {
  final List<String> calls = new CopyOnWriteArrayList<>();
  volatile T lastPlanned;
  volatile UnaryOperator<T> drift = UnaryOperator.identity();
  private final UnaryOperator<T> service;

  Fixed(UnaryOperator<T> service) {
    this.service = service;
  }

  final T send(String operation, T planned) {
    calls.add(operation);
    lastPlanned = planned;
    return service.apply(planned);
  }

  @Override
  public T create(T planned, Call call) throws Exception {
    return send("create", planned);
  }

  @Override
  public Optional<T> read(T prior, Call call) throws Exception {
    return Optional.ofNullable(drift.apply(prior));
  }

  @Override
  public void delete(T prior, Call call) throws Exception {
    calls.add("delete");
  }
}
