package dev.tenon.testkit.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ObjectArrays;
import com.google.common.io.Resources;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.sdk.Provider;
import dev.tenon.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/**
 * The working directory of one test under one core. A step that does not go as its name says fails
 * the test, with what the core printed. Whatever exists when the test ends is destroyed.
 *
 * <p>Variables are strings, numbers, booleans, collections and maps, and hold for one step.
 */
public final class Workspace {
  private static final String QUERY_FILE = "tenon_testkit.tfquery.hcl";

  private final Bench bench;
  private final Class<?> test;
  private String configuration = "";
  private Release release;
  private Map<String, String> environment = Map.of();
  private @Nullable String initialised;
  private @Nullable Step applied;
  private int plans;
  private boolean allowsDeferral;

  private record Step(
      String configuration, String variables, Release release, Map<String, String> environment) {}

  Workspace(Bench bench, Class<?> test) {
    this.bench = bench;
    this.test = test;
    release = bench.underTest();
  }

  /** The core of this run. */
  public Core core() {
    return bench.core();
  }

  /** The folder. In a configuration it is {@code abspath(path.root)}. */
  public Path directory() {
    return bench.directory();
  }

  /** Takes the configuration from a class-path resource, named relative to the test's class. */
  public Workspace use(String resource) {
    return configure(text(resource));
  }

  private String text(String resource) {
    try {
      return Resources.toString(Resources.getResource(test, resource), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes this text as the configuration, in place of the last. */
  public Workspace configure(String text) {
    configuration = text;
    return this;
  }

  /** Adds a file that stays for all later steps, such as a module's or a provider block's. */
  public Workspace write(String name, String text) {
    bench.write(name, text.getBytes(UTF_8));
    initialised = null;
    return this;
  }

  /**
   * Gives the provider these variables in later steps, beside those of the JVM. In this JVM they
   * reach its settings, but not {@code System.getenv}.
   */
  public Workspace useEnvironment(Map<String, String> variables) {
    environment = Map.copyOf(variables);
    return this;
  }

  /** Runs later steps with another release of the provider, until {@link #upgrade}. */
  public Workspace useRelease(Provider older) {
    release = Release.of(older);
    return this;
  }

  /** The same for a release's executable, which may be in any language. */
  public Workspace useRelease(Path executable) {
    release = Release.of(executable.toAbsolutePath(), directory());
    return this;
  }

  /** Runs later steps with the provider under test again. */
  public Workspace upgrade() {
    release = bench.underTest();
    return this;
  }

  /**
   * Starts from a state file, which is a class-path resource as for {@link #use}. After an apply,
   * its objects are destroyed at the end like any others.
   */
  public Workspace useState(String resource) {
    if (applied != null) {
      throw new IllegalStateException("useState would lose track of what has been applied.");
    }
    bench.writeState(text(resource));
    return this;
  }

  /**
   * Lets the plans of all later steps defer work, as {@code -allow-deferral} does. Only Tenon can,
   * so under another core the rest of the test is skipped.
   */
  public Workspace allowDeferral() {
    assumeCoreCan(core() == Core.TENON, "defer work");
    allowsDeferral = true;
    return this;
  }

  /** Plans, with no variables. */
  public Plan plan() {
    return plan(Map.of());
  }

  /** Plans, with options such as {@code -replace=ADDRESS} or {@code -refresh-only}. */
  public Plan plan(Map<String, ?> variables, String... options) {
    Step step = begin(variables);
    String file = ".plan-" + ++plans;
    String text =
        bench.succeed(
            Stream.concat(
                    Stream.of(planning("plan", "-no-color", "-out=" + file)), Stream.of(options))
                .toArray(String[]::new));
    Value document = Documents.parse(bench.succeed("show", "-json", file));
    boolean partial =
        Stream.of(options).anyMatch(it -> it.matches("--?(target|exclude|destroy|refresh-only).*"));
    return new Plan(
        text, document, bench.schema(), mustSettle -> apply(step, file, mustSettle && !partial));
  }

  /** Plans and applies, with no variables. */
  public State apply() {
    return apply(Map.of());
  }

  /** Plans and applies, in as many rounds as deferred work needs. The next plan must be empty. */
  public State apply(Map<String, ?> variables) {
    if (!allowsDeferral) {
      return plan(variables).apply();
    }
    applied = begin(variables);
    bench.succeed(planning("apply", "-no-color", "-auto-approve"));
    requireSettled();
    return state();
  }

  private State apply(Step step, String planFile, boolean mustSettle) {
    enter(step);
    applied = step;
    boolean isComplete = bench.applySaved(planFile);
    if (mustSettle && isComplete) {
      requireSettled();
    }
    return state();
  }

  private void requireSettled() {
    CommandLine.Result next = bench.run(planning("plan", "-no-color", "-detailed-exitcode"));
    if (next.status() != 0) {
      throw new AssertionError(
          "The plan after the apply should be empty, but it "
              + (next.status() == 2 ? "has changes:\n" : "failed:\n")
              + next.err()
              + next.out());
    }
  }

  /** The words of a command that makes a plan. */
  private String[] planning(String... words) {
    return allowsDeferral ? ObjectArrays.concat(words, "-allow-deferral") : words;
  }

  /** Expects the plan to fail, and returns each error as a line of "summary: detail". */
  public String failToPlan(Map<String, ?> variables) {
    begin(variables);
    return bench.errorsOf(planning("plan", "-json"));
  }

  /** Expects the plan to succeed and its apply to fail. Returns as {@link #failToPlan} does. */
  public String failToApply(Map<String, ?> variables) {
    Step step = begin(variables);
    bench.succeed(planning("plan", "-no-color", "-out=.plan"));
    applied = step;
    return allowsDeferral
        ? bench.errorsOf(planning("apply", "-json", "-auto-approve"))
        : bench.errorsOf("apply", "-json", ".plan");
  }

  /** The state as it is stored now. */
  public State state() {
    if (applied != null) {
      enter(applied);
    }
    return bench.state();
  }

  /** The provider's warnings since the latest plan began, each once, as "summary: detail". */
  public List<String> warnings() {
    return bench.witness().warnings();
  }

  /** The result of each opening of an ephemeral resource type since the latest plan began. */
  public List<Value> opened(String type) {
    Block block = bench.schema().require(Kind.EPHEMERAL, type).block();
    return bench.witness().opened(type).stream()
        .map(it -> SchemaValues.markSensitive(block, it))
        .toList();
  }

  /**
   * Runs these {@code list} blocks, and gives the identity of each object that they find. Only
   * Terraform can, so under another core the rest of the test is skipped.
   */
  public List<Value> query(String blocks) {
    assumeCoreCan(core() == Core.TERRAFORM, "run a query");
    enter(applied == null ? step(Map.of()) : applied);
    bench.write(QUERY_FILE, blocks.getBytes(UTF_8));
    try {
      return Bench.messages(bench.succeed("query", "-json"), "list_resource_found")
          .map(found -> found.get("identity"))
          .toList();
    } finally {
      bench.delete(QUERY_FILE);
    }
  }

  /**
   * Imports an applied object by its {@code id} and expects attributes that mean the same, but for
   * the {@code ignored} ones, which the service does not give back. The state stays as it was.
   */
  public void verifyImport(String address, String... ignored) {
    verifyImportById(address, state().get(address, "id").asString(), ignored);
  }

  /** As {@link #verifyImport}, for an object that is imported by something other than its id. */
  public void verifyImportById(String address, String id, String... ignored) {
    new ImportCheck(bench, state(), address, List.of(ignored)).byId(id);
  }

  /**
   * As {@link #verifyImport}, by the object's identity. OpenTofu 1.11 cannot do that, so under
   * OpenTofu the rest of the test is skipped.
   */
  public void verifyImportByIdentity(String address, String... ignored) {
    assumeCoreCan(core() != Core.OPENTOFU, "import by identity");
    new ImportCheck(bench, state(), address, List.of(ignored)).byIdentity();
  }

  /** Destroys everything now, with the configuration, variables and provider of the last apply. */
  public void destroy() {
    if (applied == null) {
      return;
    }
    try {
      enter(applied);
      bench.succeed(planning("destroy", "-no-color", "-auto-approve"));
    } catch (AssertionError failure) {
      throw new AssertionError(
          "Objects may be left. Their state is kept in "
              + directory()
              + ".\n"
              + failure.getMessage(),
          failure);
    }
    applied = null;
  }

  void close() throws IOException {
    bench.close(applied != null);
  }

  private void assumeCoreCan(boolean can, String what) {
    Assumptions.assumeTrue(can, CommandLine.programOf(core()) + " cannot " + what + ".");
  }

  private Step step(Map<String, ?> variables) {
    return new Step(configuration, Documents.json(variables), release, environment);
  }

  private Step begin(Map<String, ?> variables) {
    Step step = step(variables);
    enter(step);
    bench.forget();
    return step;
  }

  private void enter(Step step) {
    bench.serve(step.release(), step.environment());
    bench.write("main.tf", step.configuration().getBytes(UTF_8));
    bench.write("terraform.tfvars.json", step.variables().getBytes(UTF_8));
    if (!step.configuration().equals(initialised)) {
      bench.init();
      initialised = step.configuration();
    }
  }
}
