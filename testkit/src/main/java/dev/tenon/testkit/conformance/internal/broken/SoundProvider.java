package dev.tenon.testkit.conformance.internal.broken;

import dev.tenon.sdk.AllowNoStore;
import dev.tenon.sdk.Block;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.ProviderFunction;
import dev.tenon.sdk.RequiresReplace;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.Sensitive;
import dev.tenon.sdk.Size;
import dev.tenon.sdk.Version;
import dev.tenon.sdk.WriteOnly;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * A sound provider with something for every rule to check, and a service in memory. Its two
 * resource types are alike, so that a flaw can be in one and leave the other alone: offline flaws
 * are in the draft, and live ones in the item.
 */
public final class SoundProvider {
  static final String DRAFT = "specimen_draft";

  static final String SAMPLES =
      """
      resource "specimen_item" "created" {
        name     = "first"
        zone     = "north"
        password = "correct horse"
        token    = "battery staple"
        port { name = "http" }
      }

      resource "specimen_item" "updated" {
        name     = "second"
        zone     = "north"
        size     = 2
        password = "correct horse"
        port { name = "http" }
      }

      resource "specimen_item" "replaced" {
        name = "second"
        zone = "south"
      }

      state "specimen_item" {
        version    = 0
        attributes = { id = "item-0", title = "first" }
        expect     = { name = "first", tier = "basic" }
      }

      data "specimen_length" "sample" { text = "four" }

      ephemeral "specimen_length" "sample" { text = "four" }
      """;

  record Settings() {}

  @Version(1)
  public record Item(
      @Size(min = 1) String name,
      @RequiresReplace Optional<String> zone,
      Optional<Integer> size,
      Optional<List<String>> labels,
      OptionalComputed<String> tier,
      @AllowNoStore Optional<Sensitive<String>> password,
      @WriteOnly Optional<String> token,
      @Block Set<Port> port,
      Computed<String> note,
      @Identity Computed<String> id) {}

  record Port(@Key String name, Computed<String> handle) {}

  record FirstItem(String id, String title) {}

  record Length(String text, Computed<Integer> length) {}

  record Shout(String text) implements ProviderFunction<String> {
    @Override
    public String call() {
      return text.toUpperCase(Locale.ROOT);
    }
  }

  private SoundProvider() {}

  static Provider storingIn(Map<String, Item> service) {
    return Provider.named("specimen", Settings.class, settings -> service)
        .resource("draft", Item.class, Items::new)
        .resource("item", Item.class, Items::new)
        .upgrade(FirstItem.class, Item.class, SoundProvider::upgrade)
        .dataSource("length", Length.class, unused -> SoundProvider::measure)
        .ephemeral("length", Length.class, unused -> SoundProvider::measure)
        .function("shout", Shout.class)
        .build();
  }

  private static Length measure(Length config, Call call) {
    return new Length(config.text(), Computed.of(config.text().length()));
  }

  private static Item upgrade(FirstItem old) {
    return new Item(
        old.title(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        OptionalComputed.of("basic"),
        Optional.empty(),
        Optional.empty(),
        Set.of(),
        Computed.of("sound"),
        Computed.of(old.id()));
  }

  private record Items(Map<String, Item> service) implements Resource<Item> {
    @Override
    public Item create(Item planned, Call call) {
      return store("item-" + UUID.randomUUID(), planned);
    }

    @Override
    public Optional<Item> read(Item prior, Call call) {
      return importById(prior.id().get(), call);
    }

    @Override
    public Item update(Item prior, Item planned, Call call) {
      return store(prior.id().get(), planned);
    }

    @Override
    public void delete(Item prior, Call call) {
      service.remove(prior.id().get());
    }

    @Override
    public Optional<Item> importById(String id, Call call) {
      return Optional.ofNullable(service.get(id));
    }

    private Item store(String id, Item planned) {
      Item item =
          new Item(
              planned.name(),
              planned.zone(),
              planned.size(),
              planned.labels(),
              OptionalComputed.of(planned.tier().value().orElse("basic")),
              Optional.empty(),
              Optional.empty(),
              planned.port().stream()
                  .map(port -> new Port(port.name(), Computed.of("port-" + port.name())))
                  .collect(Collectors.toSet()),
              Computed.of("sound"),
              Computed.of(id));
      service.put(id, item);
      return item;
    }
  }
}
