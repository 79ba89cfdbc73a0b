package dev.tenon.testkit.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.testing.Cli;
import dev.tenon.testkit.providers.lab.LabProvider;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random graphs of servers, edited at random and applied while calls fail at random. Each server
 * lists the ids of those that it depends on, so the service itself shows a broken order.
 */
class RandomGraphsTest {
  private static final Pattern ID = Pattern.compile("\\b[a-z]+-[0-9a-f]{16}\\b");
  private static final int SEEDS = Integer.getInteger("tenon.seeds", 6);
  private static final int EDITS = 5;

  private record Server(
      int count, Set<Integer> needs, boolean createsFirst, int generation, int age) {}

  @TempDir Path scratch;

  private final NavigableMap<Integer, Server> servers = new TreeMap<>();
  private final List<String> violations = new CopyOnWriteArrayList<>();
  private final Map<String, Set<String>> alive = new HashMap<>();
  private final Set<String> awaitingUpdate = new HashSet<>();
  private final List<Integer> rank = new ArrayList<>(List.of(0, 1, 2, 3, 4, 5, 6));
  private Random random;
  private volatile int failingSalt;

  static IntStream seeds() {
    return IntStream.rangeClosed(1, SEEDS);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void orderHoldsNothingIsOrphanedAndTheNextApplyConverges(int seed) {
    random = new Random(seed);
    try (Work work =
        new Work(
            scratch, Watched.applies(BuiltProvider.serviceOf(LabProvider.PROVIDER), this::apply))) {
      for (int edit = 0; edit < EDITS; edit++) {
        edit();
        work.use(configuration());
        failingSalt = random.nextInt(3) == 0 ? 0 : 1 + random.nextInt(1000);
        Cli.Result first = work.run("apply" + replacement());
        assertThat(first.status() == 0 || first.text().contains("Injected"))
            .as(first.text())
            .isTrue();
        assertThatStateHasEveryObject(work);
        failingSalt = 0;
        // A failure may have left a dependent without its dependency, for good.
        awaitingUpdate.clear();
        work.ok("apply");
        assertThatStateHasEveryObject(work);
        work.ok("plan -detailed-exitcode");
        Map<String, String> objects = work.objects("lab_server");
        assertThat(objects).hasSize(servers.values().stream().mapToInt(Server::count).sum());
        objects.values().forEach(text -> assertThat(objects.keySet()).containsAll(ids(text)));
        assertThat(violations).as(configuration()).isEmpty();
      }
      work.ok("apply -destroy");
      assertThat(work.objects("lab_server")).isEmpty();
      assertThat(violations).isEmpty();
    }
  }

  private static void assertThatStateHasEveryObject(Work work) {
    Set<String> stored =
        Pattern.compile("\"id\":\"(" + ID + ")\"")
            .matcher(work.read("terraform.tfstate"))
            .results()
            .map(match -> match.group(1))
            .collect(Collectors.toSet());
    assertThat(stored).isEqualTo(work.objects("lab_server").keySet());
  }

  private void edit() {
    for (int place = 0; place < rank.size(); place++) {
      int name = rank.get(place);
      Server old = servers.get(name);
      if (random.nextInt(6) == 0) {
        servers.remove(name);
      } else if (old == null || random.nextBoolean()) {
        Set<Integer> needs =
            rank.subList(0, place).stream()
                .filter(other -> random.nextInt(3) == 0)
                .collect(Collectors.toSet());
        servers.put(
            name,
            new Server(
                1 + random.nextInt(2),
                needs,
                old == null ? random.nextInt(4) == 0 : old.createsFirst(),
                random.nextInt(2),
                random.nextInt(3)));
      }
    }
  }

  private String replacement() {
    return servers.isEmpty() || random.nextBoolean()
        ? ""
        : " -replace=lab_server.s" + servers.firstKey() + "[0]";
  }

  private String configuration() {
    StringBuilder text = new StringBuilder();
    servers.forEach(
        (name, server) -> {
          String needs =
              server.needs().stream()
                  .filter(servers::containsKey)
                  .map(other -> "lab_server.s" + other + "[*].id")
                  .collect(joining(", "));
          text.append(
              """
          resource "terraform_data" "g%1$d" { input = %2$d }
          resource "lab_server" "s%1$d" {
            count   = %3$d
            name    = "s%1$d.${count.index}"
            age     = %4$d
            aliases = flatten([%5$s])
            lifecycle {
              create_before_destroy = %6$b
              replace_triggered_by  = [terraform_data.g%1$d]
            }
          }
          """
                  .formatted(
                      name,
                      server.generation(),
                      server.count(),
                      server.age(),
                      needs,
                      server.createsFirst()));
        });
    return text.toString();
  }

  private CompletableFuture<Reply<Results.Applied>> apply(
      Requests.Apply request, ProviderService lab) {
    Value planned = request.planned().value();
    Value object = planned.isNull() ? request.prior() : planned;
    // By name and not by chance, so that the order of concurrent calls does not matter.
    int luck =
        failingSalt == 0
            ? -1
            : new Random(
                    31L * failingSalt
                        + object.get("name").asString().hashCode() * 7919L
                        + (planned.isNull() ? 1000 : 0))
                .nextInt(8);
    Diagnostic injected = Diagnostic.error("Injected failure", "");
    if (luck == 0) {
      return completedFuture(
          new Reply<>(
              new Results.Applied(RemoteObject.of(request.prior()), false),
              List.of(injected),
              null));
    }
    checkOrder(object, planned.isNull());
    return lab.apply(request)
        .thenApply(
            reply -> {
              note(request.prior(), reply.orThrow().object().value());
              return luck == 1 && request.prior().isNull()
                  ? new Reply<>(reply.result(), List.of(injected), null)
                  : reply;
            });
  }

  private synchronized void checkOrder(Value object, boolean deleting) {
    if (!deleting && !alive.keySet().containsAll(ids(object.get("aliases").toString()))) {
      violations.add(object.get("name") + " was written before what it needs");
    }
    if (deleting) {
      String id = object.get("id").asString();
      // As in OpenTofu, a dependent that stays may be updated only after its dependency has gone.
      alive.forEach(
          (other, needs) -> {
            if (needs.contains(id)) {
              awaitingUpdate.add(other);
            }
          });
      if (awaitingUpdate.remove(id)) {
        violations.add(object.get("name") + " was destroyed after what it needs");
      }
    }
  }

  private synchronized void note(Value prior, Value result) {
    if (result.isNull()) {
      alive.remove(prior.get("id").asString());
    } else {
      alive.put(result.get("id").asString(), ids(result.get("aliases").toString()));
      awaitingUpdate.remove(result.get("id").asString());
    }
  }

  private static Set<String> ids(String text) {
    return ID.matcher(text).results().map(match -> match.group()).collect(Collectors.toSet());
  }
}
