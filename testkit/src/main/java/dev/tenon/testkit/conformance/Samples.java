package dev.tenon.testkit.conformance;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tenon.client.internal.config.Sources;
import dev.tenon.client.internal.functions.FunctionContext;
import dev.tenon.client.internal.functions.StandardFunctions;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.BodyBlock;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.client.internal.hcl.Content;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.Function;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of sample configurations, decoded by a provider's schema.
 *
 * @param lives for each resource type, the configurations that one object has in turn
 * @param lookups the data sources and ephemeral resources
 */
record Samples(
    Value settings, List<List<Sample>> lives, List<Sample> lookups, List<OldState> states) {
  private static final BodySchema FILE =
      BodySchema.EMPTY
          .block("provider", "name")
          .block("resource", "type", "name")
          .block("data", "type", "name")
          .block("ephemeral", "type", "name")
          .block("state", "type");
  private static final BodySchema ADVICE =
      BodySchema.EMPTY.optional("import_id", "import_ignore", "logical");

  /**
   * One block.
   *
   * @param importId gives the id by which to import an object; null to try its {@code id}
   * @param logical the object exists only in state, so that no read can find it gone
   */
  record Sample(
      Subject subject,
      String name,
      Value config,
      @Nullable UnaryOperator<Value> importId,
      List<String> importIgnore,
      boolean logical) {}

  /** {@code expected} has some attributes as an upgrade should give them. */
  record OldState(Subject subject, long version, Value attributes, Map<String, Value> expected) {}

  List<Value> configsOf(Subject subject) {
    return Stream.concat(lives.stream().flatMap(List::stream), lookups.stream())
        .filter(
            it ->
                it.subject().kind() == subject.kind() && it.subject().name().equals(subject.name()))
        .map(Sample::config)
        .toList();
  }

  /** Throws a {@code DiagnosticException} with all that is wrong in the file. */
  static Samples read(Path file, ProviderSchema schema, SeenSecrets secrets) {
    Diagnostics problems = new Diagnostics();
    SourceFile source = Sources.in(Path.of("")).read(file.toString());
    Body body = Parser.file(source, problems);
    problems.throwIfErrors();
    Path folder = file.toAbsolutePath().resolveSibling(".").normalize();
    Samples samples = new Reader(schema, scope(folder), problems, secrets).read(body);
    problems.throwIfErrors();
    return samples;
  }

  private static Scope scope(Path folder) {
    StandardFunctions standard =
        new StandardFunctions(FunctionContext.forApply(folder, Instant.now()));
    Map<String, Function> functions = new HashMap<>();
    standard.names().forEach(name -> functions.put(name, requireNonNull(standard.lookup(name))));
    return Scope.of(
        Map.of("path", Value.object(Map.of("module", Value.of(folder.toString())))), functions);
  }

  private record Reader(
      ProviderSchema schema, Scope scope, Diagnostics problems, SeenSecrets secrets) {
    Samples read(Body body) {
      Content file = body.content(FILE, problems);
      List<BodyBlock> providers = file.blocks("provider");
      if (providers.size() > 1) {
        problems.add(
            Diagnostic.error("Duplicate provider block", "Samples have one.")
                .at(providers.get(1).header()));
      }
      Value settings =
          decode(
              providers.isEmpty() ? Body.empty(body.range()) : providers.get(0).body(),
              Subject.settingsOf(schema));
      Map<String, List<Sample>> lives = new LinkedHashMap<>();
      for (BodyBlock block : file.blocks("resource")) {
        lives
            .computeIfAbsent(block.labels().get(0), type -> new ArrayList<>())
            .add(sample(Kind.RESOURCE, block));
      }
      List<Sample> lookups = new ArrayList<>();
      file.blocks("data").forEach(block -> lookups.add(sample(Kind.DATA_SOURCE, block)));
      file.blocks("ephemeral").forEach(block -> lookups.add(sample(Kind.EPHEMERAL, block)));
      List<OldState> states = file.blocks("state").stream().map(this::state).toList();
      return new Samples(settings, List.copyOf(lives.values()), lookups, states);
    }

    private Sample sample(Kind kind, BodyBlock block) {
      Subject subject = subject(kind, block);
      Content content =
          block.body().partialContent(BodySchema.EMPTY.block("conformance"), problems);
      Content advice =
          content.blocks().stream()
              .map(BodyBlock::body)
              .reduce(Body.empty(block.header()), Body::overriddenBy)
              .content(ADVICE, problems);
      Expression id = advice.expression("import_id");
      UnaryOperator<Value> importId =
          id == null ? null : self -> evaluate(id, scope.with(Map.of("self", self)), Type.STRING);
      if (importId != null) {
        // A mistake should show before anything is created.
        Value unused = importId.apply(Value.unknown(subject.block().type()));
      }
      return new Sample(
          subject,
          block.labels().get(1),
          decode(content.remainder(), subject),
          importId,
          Members.of(argument(advice, "import_ignore", Type.list(Type.STRING))).stream()
              .filter(Value::isPresent)
              .map(Value::asString)
              .toList(),
          argument(advice, "logical", Type.BOOL).equals(Value.of(true)));
    }

    private OldState state(BodyBlock block) {
      Content content =
          block
              .body()
              .content(
                  BodySchema.EMPTY.required("version", "attributes").optional("expect"), problems);
      Subject subject = subject(Kind.RESOURCE, block);
      Value version = argument(content, "version", Type.NUMBER);
      return new OldState(
          subject,
          version.isPresent() ? version.asNumber().longValue() : 0,
          argument(content, "attributes", Type.DYNAMIC),
          expected(content.expression("expect"), subject));
    }

    private Map<String, Value> expected(@Nullable Expression expression, Subject subject) {
      if (expression == null) {
        return Map.of();
      }
      Value expected = evaluate(expression, scope, Type.DYNAMIC);
      if (!expected.hasEntries()) {
        throw Diagnostic.error("Unsuitable value", "expect must be an object of attributes.")
            .at(expression.range())
            .exception();
      }
      Set<String> names = subject.block().type().attributes().keySet();
      for (String name : Sets.difference(expected.entries().keySet(), names)) {
        String detail = subject.name() + " has no attribute " + Quoting.quote(name) + ".";
        problems.add(
            Diagnostic.error("Unsupported attribute", detail + Suggestions.didYouMean(name, names))
                .at(expression.range()));
      }
      return expected.entries();
    }

    private Subject subject(Kind kind, BodyBlock block) {
      String type = block.labels().get(0);
      try {
        return new Subject(kind, type, schema.require(kind, type));
      } catch (DiagnosticException e) {
        throw e.diagnostics().get(0).at(block.header()).exception();
      }
    }

    private Value decode(Body body, Subject subject) {
      Value config = BlockDecoder.decode(body, subject.block(), scope, problems);
      secrets.hide(subject.block(), config);
      return config;
    }

    private Value argument(Content content, String name, Type type) {
      Expression expression = content.expression(name);
      return expression == null ? Value.nullOf(type) : evaluate(expression, scope, type);
    }

    private static Value evaluate(Expression expression, Scope scope, Type type) {
      try {
        return Conversions.convert(Evaluator.evaluate(expression, scope), type);
      } catch (ValueException e) {
        throw Diagnostic.error("Unsuitable value", e.getMessage() + ".")
            .at(expression.range())
            .exception();
      }
    }
  }
}
