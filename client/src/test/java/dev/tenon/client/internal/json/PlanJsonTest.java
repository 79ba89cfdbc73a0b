package dev.tenon.client.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.render.Changes;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Mark;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanJsonTest {
  private static final Block REGION =
      Block.of(
          Map.of("name", Changes.optional(Type.STRING), "nodes", Changes.optional(Type.NUMBER)),
          Map.of());
  private static final Block CLUSTER =
      Block.of(
          Map.of(
              "password", Changes.optional(Type.STRING), "policy", Changes.optional(Type.STRING)),
          Map.of("region", new Nested(Nesting.SET, REGION, 0, 0, List.of("name"))));

  private static String text(ResourceChange change, ResourceChange drift) {
    StringWriter text = new StringWriter();
    JsonOut.line(new PrintWriter(text), out -> ChangeJson.write(change, drift, out));
    return text.toString();
  }

  private static JsonNode changedPaths(ResourceChange change, ResourceChange drift)
      throws IOException {
    return new ObjectMapper().readTree(text(change, drift)).get("changed_paths");
  }

  private static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text.replace('\'', '"'));
  }

  private static ResourceChange withPassword(Value password) {
    Value before = Changes.value(CLUSTER, "{'region':[]}");
    return Changes.update(
        CLUSTER, before, Parts.update(before, Path.of("password"), old -> password));
  }

  @Test
  void changedPathsAreTheLeavesAsPrinted() throws IOException {
    String applied = "{'region':[{'name':'eu','nodes':0}]}";
    String found = "{'region':[{'name':'eu','nodes':1}]}";
    String wanted = "{'region':[{'name':'eu','nodes':0},{'name':'us','nodes':2}]}";
    assertThat(
            changedPaths(
                Changes.update(CLUSTER, found, wanted), Changes.update(CLUSTER, applied, found)))
        .isEqualTo(
            json(
                """
                [{'path':'region[\\'eu\\'].nodes','action':'update','before':1,'after':0,'reverts_drift':true},
                 {'path':'region[\\'us\\']','action':'create','after':{'name':'us','nodes':2}}]
                """));
  }

  @Test
  void changedPathsReachIntoJsonDocuments() throws IOException {
    ResourceChange change =
        Changes.update(CLUSTER, "{'policy':'{\\'a\\':[1]}'}", "{'policy':'{\\'a\\':[1,2]}'}");
    assertThat(changedPaths(change, null))
        .isEqualTo(json("[{'path':'policy.a[1]','action':'create','after':2}]"));
  }

  @Test
  void changedPathsHoldNoSensitiveValue() throws IOException {
    assertThat(changedPaths(withPassword(Value.of("hunter2").mark(Mark.SENSITIVE)), null))
        .isEqualTo(json("[{'path':'password','action':'create','hidden':true}]"));
  }

  @Test
  void anUnstoredValueIsNowhereEvenBesideAnUnknown() {
    Value password = Value.of("hunter2").mark(new Mark.Unstored("test_thing.a.password"));
    ResourceChange known = withPassword(password);
    Value partly =
        Parts.update(known.after(), Path.of("policy"), old -> Value.unknown(Type.STRING));
    assertThat(text(known, null) + text(Changes.update(CLUSTER, known.before(), partly), null))
        .contains("\"password\":null")
        .doesNotContain("hunter2");
  }

  @Test
  void controlCharactersAreEscaped() throws IOException {
    String hostile = "\033\177\u009b\u202e";
    ResourceChange change = withPassword(Value.of(hostile));
    assertThat(text(change, null)).matches("[ -~]*\n");
    assertThat(changedPaths(change, null).at("/0/after").asText()).isEqualTo(hostile);
  }
}
