package com.example.greeting;

import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.Resource;
import java.util.Optional;

public final class GreetingProvider {
  record Settings() {}

  record Card(String name, Computed<String> text) {}

  record Cards(Settings settings) implements Resource<Card> {
    @Override
    public Card create(Card planned, Call call) {
      return new Card(planned.name(), Computed.of("Hello, " + planned.name()));
    }

    @Override
    public Optional<Card> read(Card prior, Call call) {
      return Optional.of(prior);
    }

    @Override
    public void delete(Card prior, Call call) {}
  }

  public static void main(String[] args) {
    Provider.named("greeting", Settings.class, settings -> settings)
        .resource("card", Card.class, Cards::new)
        .build()
        .serve(args);
  }
}
