package dev.tenon.sdk;

import java.util.function.UnaryOperator;

/** A resource that updates in place. */
class Changeable<T extends Record> extends Fixed<T> {
  volatile T lastPrior;

  Changeable() {
    this(UnaryOperator.identity());
  }

  Changeable(UnaryOperator<T> service) {
    super(service);
  }

  @Override
  public T update(T prior, T planned, Call call) throws Exception {
    lastPrior = prior;
    return send("update", planned);
  }
}
