package dev.tenon.testkit.providers.lab;

import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Description;
import dev.tenon.sdk.Resource;
import java.util.Map;
import java.util.Optional;

/** {@code lab_noop}. It has no {@code update}, so a change replaces it. */
final class Noops implements Resource<Noops.Noop> {
  @Description("Does nothing, and is replaced when its triggers change.")
  record Noop(Optional<Map<String, Optional<String>>> triggers, Computed<String> id) {}

  @Override
  public Noop create(Noop planned, Call call) {
    return new Noop(planned.triggers(), Computed.of(Shelf.newId("noop")));
  }

  @Override
  public Optional<Noop> read(Noop prior, Call call) {
    return Optional.of(prior);
  }

  @Override
  public void delete(Noop prior, Call call) {}

  @Override
  public Optional<Noop> importById(String id, Call call) {
    return Optional.of(new Noop(Optional.empty(), Computed.of(id)));
  }
}
