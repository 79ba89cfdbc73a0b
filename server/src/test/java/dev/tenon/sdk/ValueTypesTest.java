package dev.tenon.sdk;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.sdk.internal.BuiltProvider;
import java.net.URI;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SuppressWarnings("ArrayRecordComponent") // That is what is tested.
class ValueTypesTest {
  @RegisterExtension final Host host = new Host();

  record Texts(
      UUID uuid,
      URI uri,
      LocalDate date,
      LocalTime time,
      LocalDateTime local,
      OffsetDateTime moment,
      OffsetTime clock,
      ZonedDateTime zoned,
      Year year,
      YearMonth month,
      MonthDay day,
      Period period,
      ZoneId zone,
      ZoneOffset offset,
      Computed<OffsetDateTime> created) {}

  private static final String TEXTS =
      """
      uuid = "123E4567-E89B-12D3-A456-426614174000"
      uri = "https://EXAMPLE.com/a"
      date = "2030-01-31"
      time = "12:00"
      local = "2030-01-31T12:00"
      moment = "2030-01-31T12:00:00+00:00"
      clock = "12:00+01:00"
      zoned = "2030-01-31T12:00+01:00[Europe/Paris]"
      year = 2030
      month = "2030-01"
      day = "--01-31"
      period = "P1W"
      zone = "Europe/Paris"
      offset = "+0100"
      """;

  @Test
  void formattedStringsKeepTheirSpellingAndAnotherPlansNothing() {
    Changeable<Texts> things =
        new Changeable<>(
            it ->
                new Texts(
                    it.uuid(),
                    it.uri(),
                    it.date(),
                    it.time(),
                    it.local(),
                    it.moment(),
                    it.clock(),
                    it.zoned(),
                    it.year(),
                    it.month(),
                    it.day(),
                    it.period(),
                    it.zone(),
                    it.offset(),
                    Computed.of(it.moment())));
    host.tofu(Host.thing(Texts.class, things)).useThing(TEXTS).apply();

    assertThat(things.lastPlanned)
        .hasToString(
            "Texts[uuid=123e4567-e89b-12d3-a456-426614174000, uri=https://EXAMPLE.com/a, date=2030-01-31, time=12:00,"
                + " local=2030-01-31T12:00, moment=2030-01-31T12:00Z, clock=12:00+01:00, zoned=2030-01-31T12:00+01:00[Europe/Paris],"
                + " year=2030, month=2030-01, day=--01-31, period=P7D, zone=Europe/Paris, offset=+01:00, created=(unknown)]");
    assertThat(host.stored("period")).isEqualTo("\"P1W\"");
    assertThat(host.stored("created")).isEqualTo("\"2030-01-31T12:00:00Z\"");
    host.useThing(
            TEXTS
                .replace("E89B", "e89b")
                .replace("EXAMPLE", "example")
                .replace("P1W", "P7D")
                .replace("+00:00", "Z"))
        .assertSettled();

    assertThat(
            host.useThing(
                    TEXTS
                        .replace("123E4567", "1")
                        .replace("/a", "/ a")
                        .replace("01-31", "02-30")
                        .replace("Paris", "Pa"))
                .failedPlan())
        .contains(
            "uuid is not valid: expected a UUID",
            "uri is not valid: Illegal character",
            "date is not valid: expected a date",
            "day is not valid",
            "zone is not valid: expected a time zone");
  }

  record Part(byte[] data) {}

  record Binary(
      @Size(max = 2) byte[] data,
      Optional<Sensitive<byte[]>> key,
      Set<byte[]> many,
      Set<Part> parts,
      List<List<Part>> deep) {}

  record Head(byte[] data, byte... more) implements ProviderFunction<byte[]> {
    @Override
    public byte[] call() {
      return new byte[] {data[0], more[1]};
    }
  }

  @Test
  void bytesAreBase64AndAreComparedByContent() {
    Changeable<Binary> things = new Changeable<>();
    String body =
        "data = %1$s\nkey = %1$s\nmany = [%1$s]\nparts = [{ data = %1$s }]\ndeep = [[{ data = %1$s }]]";
    host.tofu(Host.thing(Binary.class, things).function("head", Head.class));
    host.cli()
        .write("output.tf", "output \"head\" { value = provider::acme::head(\"/wA=\", 1, 0) }");
    host.useThing(body.formatted("\"/w\\nA\"")).apply();

    assertThat(things.lastPlanned.data()).containsExactly(-1, 0);
    assertThat(things.lastPlanned.key()).contains(Sensitive.of(new byte[] {-1, 0}));
    assertThat(host.output("head").asString()).isEqualTo("/wA=");
    host.useThing(body.formatted("\"/wA=\"")).assertSettled();
    assertThat(host.useThing(body.formatted("\"/wE=\"")).plan()).contains("1 to change");
    assertThat(
            host.useThing(body.formatted("\"AAAA\"").replace("many = [", "many = [\"!\", "))
                .failedPlan())
        .contains(
            "data must have a length of at most 2, not 3", "many[*] is not valid: expected base64");
  }

  @Test
  void wrappersCompareBytesByContent() {
    assertThat(
            Set.of(
                Computed.of(new byte[] {1}),
                Sensitive.of(new byte[] {1}),
                OptionalComputed.of(new byte[] {1})))
        .matches(
            it ->
                it.containsAll(
                    List.of(
                        Computed.of(new byte[] {1}),
                        Sensitive.of(new byte[] {1}),
                        OptionalComputed.of(new byte[] {1}))))
        .doesNotContain(Computed.of(new byte[] {2}), OptionalComputed.of(new byte[] {2}));
  }

  enum Tier {
    TIN,
    @Name("Gold")
    GOLD
  }

  record Step(int order, String name) implements Comparable<Step> {
    @Override
    public int compareTo(Step other) {
      return Integer.compare(order, other.order);
    }
  }

  record Ordered(
      SortedSet<Tier> tiers,
      SortedSet<Step> steps,
      SortedMap<Tier, ? extends Step> byTier,
      Map<Tier, Integer> limits) {}

  @Test
  void sortedCollectionsAreInNaturalOrderAndEnumsAreKeys() {
    Changeable<Ordered> things = new Changeable<>();
    String body =
        """
        tiers = ["Gold", "tin"]
        steps = [{ order = 2, name = "a" }, { order = %d, name = "b" }]
        by_tier = { Gold = { order = 1, name = "g" }, tin = { order = 2, name = "t" } }
        limits = { %s = 1 }
        """;
    host.tofu(Host.thing(Ordered.class, things)).useThing(body.formatted(1, "Gold")).apply();

    assertThat(things.lastPlanned.tiers()).containsExactly(Tier.TIN, Tier.GOLD);
    assertThat(things.lastPlanned.steps()).map(Step::name).containsExactly("b", "a");
    assertThat(things.lastPlanned.byTier().firstKey()).isEqualTo(Tier.TIN);
    assertThat(things.lastPlanned.limits()).isEqualTo(Map.of(Tier.GOLD, 1));
    host.assertSettled();
    assertThat(host.useThing(body.formatted(2, "lead")).failedPlan())
        .contains(
            "steps has different members that sort as one",
            "limits has a key that must be one of \"tin\", \"Gold\" (found \"lead\")");
  }

  record Own(@Range(min = 1) LocalDate date, UUID id, byte[] hex) {}

  @Test
  void aProvidersOwnDeclarationOfABuiltInTypeWins() {
    Changeable<Own> things = new Changeable<>();
    host.tofu(
            Host.thing(Own.class, things)
                .type(LocalDate.class, Long.class, LocalDate::ofEpochDay, LocalDate::toEpochDay)
                .type(UUID.class, String.class, UUID::fromString, UUID::toString)
                .type(
                    byte[].class,
                    String.class,
                    HexFormat.of()::parseHex,
                    HexFormat.of()::formatHex))
        .useThing("date = 1\nid = \"1-1-1-1-1\"\nhex = \"ff\"")
        .apply();

    assertThat(things.lastPlanned.date()).isEqualTo("1970-01-02");
    assertThat(things.lastPlanned.hex()).containsExactly(-1);
    host.assertSettled();
  }

  record Cased(
      @IgnoreCase @RequiresReplace @OneOf({"eu", "us"}) String region,
      @IgnoreCase Set<String> grants,
      @IgnoreCase Tier tier) {}

  @Test
  void aDifferenceInCasePlansNothingWhoeverMakesIt() {
    Changeable<Cased> things =
        new Changeable<>(
            it ->
                new Cased(it.region().toUpperCase(Locale.ROOT), Set.of("SELECT", "É"), it.tier()));
    String body = "region = \"%s\"\ngrants = [\"%s\", \"é\"]\ntier = \"%s\"";
    host.tofu(Host.thing(Cased.class, things))
        .useThing(body.formatted("Eu", "select", "GOLD"))
        .apply();

    assertThat(things.lastPlanned).isEqualTo(new Cased("Eu", Set.of("select", "é"), Tier.GOLD));
    assertThat(host.stored("region")).isEqualTo("\"Eu\"");
    host.useThing(body.formatted("eU", "Select", "gold")).assertSettled();
    assertThat(host.useThing(body.formatted("US", "select", "gold")).plan())
        .contains("must be replaced");
  }

  /** Its spelling is kept, so only {@code equals} says that two are the same. */
  record Domain(String text) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Domain that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
      return text.length();
    }
  }

  record Rule(
      @Key Domain domain,
      @Key @Default("tcp") String protocol,
      @Key Optional<Integer> port,
      int weight,
      Computed<String> id) {}

  record Firewall(@Block Set<Rule> rule) {}

  @Test
  void keysPairByMeaningWithDefaultsAndNulls() {
    AtomicInteger ids = new AtomicInteger();
    UnaryOperator<Rule> service =
        it ->
            new Rule(
                new Domain(it.domain().text().toUpperCase(Locale.ROOT)),
                it.protocol(),
                it.port(),
                it.weight(),
                it.id().isKnown() ? it.id() : Computed.of(it.protocol() + ids.incrementAndGet()));
    Changeable<Firewall> things =
        new Changeable<>(it -> new Firewall(it.rule().stream().map(service).collect(toSet())));
    String rule = "rule {\ndomain = \"%s\"\nprotocol = %s\nweight = %d\n}\n";
    host.tofu(
            Host.thing(Firewall.class, things)
                .type(Domain.class, String.class, Domain::new, Domain::text))
        .useThing(rule.formatted("a.test", null, 1) + rule.formatted("a.test", "\"udp\"", 2))
        .apply();
    host.useThing(rule.formatted("A.test", "\"tcp\"", 2) + rule.formatted("a.TEST", "\"udp\"", 1))
        .apply();

    assertThat(things.lastPlanned.rule())
        .hasSize(2)
        .allMatch(it -> it.id().get().startsWith(it.protocol()));
    host.assertSettled();
    assertThat(
            host.useThing(
                    rule.formatted("A.test", "\"tcp\"", 1) + rule.formatted("a.test", null, 2))
                .failedPlan())
        .contains("rule has several members with domain = ", "protocol = \"tcp\", port = null");
  }

  record Literal(@Key String name, @Key Optional<Integer> port) {}

  record Defaulted(@Key @Default("tcp") String protocol) {}

  record Spelled(@Key @IgnoreCase String name) {}

  record Sets(Set<Literal> literal, Set<Defaulted> defaulted, @Block Set<Spelled> spelled) {}

  @Test
  void hostsAreToldOnlyOfKeysThatTheyCanCompare() {
    var schema =
        BuiltProvider.serviceOf(Host.thing(Sets.class, new Changeable<>()).build())
            .schema()
            .join()
            .orThrow();
    var block = schema.require(Kind.RESOURCE, "acme_thing").block();

    assertThat(block.nested("literal").keys()).containsExactly("name", "port");
    assertThat(block.nested("defaulted").keys()).isEmpty();
    assertThat(block.nested("spelled").keys()).isEmpty();
  }

  record ComputedKey(@Key OptionalComputed<String> name) {}

  record Wrong(
      SortedSet<Part> unordered,
      Map<UUID, String> ids,
      @IgnoreCase int size,
      @IgnoreCase Part part,
      Set<ComputedKey> keyed,
      List<?> any) {}

  @Test
  void whatCannotWorkIsRefused() {
    assertThatThrownBy(Host.thing(Wrong.class, new Changeable<>())::build)
        .hasMessageContainingAll(
            "Wrong.unordered: the members of a SortedSet must be Comparable.",
            "Wrong.ids: the keys of a Map must be strings, or an enum",
            "Wrong.size: @IgnoreCase is for a String or an enum",
            "Wrong.part: @IgnoreCase goes on the components",
            "ComputedKey.name: @Key is for a stored argument",
            "Wrong.any: ? is not a type");
  }
}
