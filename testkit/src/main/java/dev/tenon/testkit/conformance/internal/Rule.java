package dev.tenon.testkit.conformance.internal;

import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.text.Quoting;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every rule, in the order of the report. Its name is its constant's, in lower case with dashes.
 */
public enum Rule {
  HANDSHAKE_LINE("the first line on stdout is a handshake for protocol 5 or 6"),
  HANDSHAKE_COOKIE("without the magic cookie, it explains itself and exits with a failure"),
  HANDSHAKE_PLAINTEXT("without a client certificate, it serves in plaintext"),
  TLS_CERTIFICATE("it announces a valid certificate for localhost, in base64 without padding"),
  TLS_REFUSES_STRANGERS("it answers only the holder of the host's certificate"),
  INTERRUPT_IGNORED("it goes on serving after SIGINT"),
  SHUTDOWN_EXITS("it exits when it is told to shut down"),
  SHUTDOWN_REMOVES_SOCKET("it removes its socket when it exits"),

  SCHEMA_ANSWERS("it gives its schema without an error"),
  SCHEMA_STABLE("it gives the same schema each time"),
  SCHEMA_TYPES("every type and nesting mode in the schema can be read"),
  SCHEMA_NAMES("names consist of lower-case letters, digits and underscores"),
  SCHEMA_UNIQUE_NAMES("no name stands for both an attribute and a block"),
  SCHEMA_RESERVED_NAMES("no argument has the name of a meta-argument"),
  SCHEMA_ATTRIBUTE_FLAGS("an attribute is required, optional, computed, or optional and computed"),
  SCHEMA_BLOCK_LIMITS("the least and greatest number of blocks suit their nesting mode"),
  SCHEMA_DYNAMIC_IN_SET("no set of objects holds an attribute of the dynamic type"),
  SCHEMA_WRITE_ONLY("a write-only attribute is neither computed nor inside a set"),
  SCHEMA_VERSION("no schema version is negative"),
  SCHEMA_SET_KEYS("the keys of a set are primitive attributes of its members"),
  SCHEMA_IDENTITY("an identity belongs to a resource type and holds primitives or lists of them"),
  SCHEMA_FUNCTIONS("functions have names that can be written, and parameters of distinct names"),
  SCHEMA_METADATA("the metadata names the same types as the schema"),
  SCHEMA_OPTIONAL("a new process works without being asked for its schema"),

  MALFORMED_MESSAGE("it goes on serving after a request that is not protobuf"),
  MALFORMED_VALUE("an error diagnostic for a value that is not msgpack"),
  MISTYPED_VALUE("an error diagnostic for a value of another type than the schema's"),
  MALFORMED_STATE("an error diagnostic for a stored state that is not JSON"),
  UNKNOWN_TYPE_NAME("an error diagnostic for a type that it does not have"),
  UNKNOWN_FUNCTION_NAME("an error for a function that it does not have"),
  UNKNOWN_FIELDS_IGNORED("the same answer as without the unknown protobuf fields"),
  JSON_VALUES("the same answer for a value in JSON as in msgpack"),
  REFINED_UNKNOWNS("the same answer for an unknown that is promised not to be null as for any"),
  LARGE_MESSAGE("an answer to a request of more than 4 MiB"),
  CONCURRENT_CALLS("the same answers to calls that overlap as to calls made in turn"),
  STOP_ANSWERS("it answers a request to stop without an error"),

  VALIDATE_ANSWERS("an answer to any configuration that fits the schema"),
  VALIDATE_NULL("an answer, wherever the configuration has a null"),
  VALIDATE_ZERO("an answer, wherever the configuration has a zero or an empty value"),
  VALIDATE_UNKNOWN("an answer, wherever the configuration has an unknown"),
  DIAGNOSTICS_WELL_FORMED("a diagnostic has a summary, and its path starts in the schema"),
  FUNCTION_ANSWERS("a known result or an error, for any arguments that fit the signature"),
  FUNCTION_PURE("the same result for the same arguments"),

  PLAN_ANSWERS("a plan or an error, for any configuration that it has accepted"),
  PLAN_KEEPS_CONFIG("a plan to create has what is configured, and adds only computed values"),
  PLAN_UPDATE_VALID("a plan to update has the configured or the prior value of each argument"),
  PLAN_WRITE_ONLY_NULL("a write-only attribute is null in a plan"),
  PLAN_REPEATABLE("a second plan of the same request keeps the known values of the first"),
  PLAN_REPLACE_PATHS("each path that forces a replacement exists in the prior or planned value"),
  PLAN_DESTROY("the plan to destroy an object is null"),

  CONSTRAINTS_ZERO_INSTANCES("no error for a block that has no instances"),
  CONSTRAINTS_UNKNOWN_INSTANCES("at most a warning while the number of instances is unknown"),
  CONSTRAINTS_STOCK_CORE("under a stock core, an error at validation or else in the plan"),
  EXPLICIT_ZERO_KEPT("an explicit zero in an optional and computed attribute is planned"),
  SET_KEEPS_COMPUTED("a member of a set keeps its computed values when another is added"),
  UNKNOWN_VALIDATION_WAITS("no error for an unknown that stands for an accepted value"),
  UNKNOWN_PLANNED("a valid plan when an unknown stands for a value that it can plan"),
  UNKNOWN_PLAN_HOLDS("what it plans beside an unknown still holds once that is known"),

  CONFIGURE_SUCCEEDS("it accepts the settings"),
  CREATE_SUCCEEDS("it creates the object"),
  UPDATE_SUCCEEDS("it updates the object"),
  REPLACE_SUCCEEDS("it creates the successor of an object that it replaces"),
  APPLY_MATCHES_PLAN("the result has every value that the plan promised"),
  APPLY_ALL_KNOWN("the result has no unknown value"),
  WRITE_ONLY_NOT_STORED("a write-only attribute is null in every state"),
  READ_FINDS_OBJECT("it reads an object that exists, with no unknown value"),
  READ_SEES_DRIFT("a read gives what the service has, where the prior state is out of date"),
  EMPTY_PLAN_AFTER_APPLY("no change is planned for a configuration that was just applied"),
  IDENTITY_STABLE("an object has the same identity for its whole life"),
  UPGRADE_CURRENT_STATE("a state of the current version comes through an upgrade unchanged"),
  UPGRADE_OLD_STATE("a state of an older version is upgraded"),
  UPGRADE_KEEPS_VALUES("an upgraded state has the values that the samples expect"),
  IMPORT_MATCHES("an imported object has the attributes of the created one"),
  IMPORT_MISSING("importing a deleted object gives an error or nothing"),
  DELETE_SUCCEEDS("it deletes the object, and returns null"),
  DELETE_IDEMPOTENT("deleting an object that is already gone is no error"),
  READ_AFTER_DELETE("reading a deleted object gives null"),
  UNSTORED_NOT_ECHOED("an unstored value is in no other attribute, nor in the private data"),
  UNSTORED_NOT_NEEDED("an object lives as usual although its unstored values are null in state"),
  DATA_SOURCE_READS("a data source gives a known value that keeps its arguments"),
  EPHEMERAL_OPENS("an ephemeral resource opens with a known value, renews and closes");

  public static final Set<Rule> PROCESS = range(HANDSHAKE_LINE, SHUTDOWN_REMOVES_SOCKET);
  public static final Set<Rule> LIVE = range(CONFIGURE_SUCCEEDS, EPHEMERAL_OPENS);

  /** The rules that are judged on generated values. */
  public static final Set<Rule> GENERATED = range(SCHEMA_OPTIONAL, UNKNOWN_PLAN_HOLDS);

  private final String expectation;

  Rule(String expectation) {
    this.expectation = expectation;
  }

  public static Set<Rule> range(Rule first, Rule last) {
    return Collections.unmodifiableSet(EnumSet.range(first, last));
  }

  /** Throws {@code IllegalArgumentException} for a name that no rule has. */
  public static Set<Rule> named(List<String> names) {
    Map<String, Rule> all = new LinkedHashMap<>();
    Stream.of(values()).forEach(rule -> all.put(rule.toString(), rule));
    Set<Rule> rules = EnumSet.noneOf(Rule.class);
    for (String name : names) {
      Rule rule = all.get(name);
      if (rule == null) {
        throw new IllegalArgumentException(
            "There is no rule named "
                + Quoting.quote(name)
                + "."
                + Suggestions.didYouMean(name, all.keySet()));
      }
      rules.add(rule);
    }
    return rules;
  }

  public String expectation() {
    return expectation;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
