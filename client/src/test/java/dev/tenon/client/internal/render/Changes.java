package dev.tenon.client.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.Steps;
import dev.tenon.client.internal.state.State;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Changes and plans for tests, with values written as JSON. */
public final class Changes {
  private Changes() {}

  /** Single quotes stand for double ones. */
  public static Value value(Block block, String json) {
    return JsonCodec.decode(json.replace('\'', '"').getBytes(UTF_8), block.type());
  }

  public static Attribute optional(Type type) {
    return Attribute.of(type, Attribute.Flag.OPTIONAL);
  }

  public static ResourceChange change(
      String address, Block block, Action action, Value before, Value after) {
    return ResourceChange.of(
        ObjectAddress.current(Addresses.resourceInstance(address)),
        ProviderAddress.of(ProviderSource.implied("test")),
        new Schema(0, block),
        action,
        before,
        after);
  }

  public static ResourceChange update(Block block, Value before, Value after) {
    return change("test_thing.a", block, Action.UPDATE, before, after);
  }

  public static ResourceChange update(Block block, String before, String after) {
    return update(block, value(block, before), value(block, after));
  }

  public static Plan plan(List<ResourceChange> changes, List<ResourceChange> drift) {
    return new Plan(
        PlanOptions.of(PlanMode.NORMAL),
        changes,
        drift,
        List.of(),
        State.EMPTY,
        new TreeMap<>(),
        new TreeSet<>(),
        List.of(),
        List.of(),
        Map.of(),
        Instant.EPOCH,
        Steps.NONE,
        List.of(),
        0,
        false);
  }

  static String text(Plan plan) {
    StringWriter text = new StringWriter();
    PlanText.print(plan, Style.PLAIN, new PrintWriter(text));
    return text.toString();
  }

  /** The lines between the resource's braces, moved to the left. */
  static String body(ResourceChange change, ResourceChange... drift) {
    return text(plan(List.of(change), List.of(drift)))
        .lines()
        .dropWhile(line -> !line.contains(" resource \""))
        .skip(1)
        .takeWhile(line -> !line.equals("    }"))
        .map(line -> line.replaceFirst("^ {6}", "") + "\n")
        .collect(Collectors.joining());
  }
}
