package dev.tenon.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.sdk.testing.FakeCall;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChoicesAndInliningTest {
  @RegisterExtension final Host host = new Host();

  sealed interface Source {}

  @Description("A repository.")
  record GitRepo(String url, Computed<String> commit) implements Source {}

  sealed interface Local extends Source {}

  @Name("zip")
  record Archive(String path) implements Local {}

  record Empty() implements Local {}

  sealed interface Auth {}

  record Token(Sensitive<String> text) implements Auth {}

  record Anonymous() implements Auth {}

  record Site(@Inline @Block Source source, @Inline @Block @RequiresReplace Optional<Auth> auth) {}

  private static Site withCommit(Site site) {
    return site.source() instanceof GitRepo git
        ? new Site(new GitRepo(git.url(), Computed.of("c1")), site.auth())
        : site;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anInlinedChoiceIsExactlyOneBlockOrAtMostOne(boolean underTofu) {
    Changeable<Site> things = new Changeable<>(ChoicesAndInliningTest::withCommit);
    Provider.Builder<?> provider = Host.thing(Site.class, things);
    (underTofu ? host.tofu(provider) : host.terraform(provider))
        .useThing("zip { path = \"a\" }")
        .apply();
    assertThat(things.lastPlanned).isEqualTo(new Site(new Archive("a"), Optional.empty()));

    assertThat(host.useThing("git_repo { url = \"u\" }").apply()).contains("1 changed");
    assertThat(host.stored("git_repo")).isEqualTo("{\"commit\":\"c1\",\"url\":\"u\"}");
    assertThat(host.useThing("empty {}\nanonymous {}").apply()).contains("must be replaced");
    assertThat(things.lastPlanned).isEqualTo(new Site(new Empty(), Optional.of(new Anonymous())));
    host.assertSettled();

    assertThat(host.useThing("anonymous {}\ntoken { text = \"t\" }").failedPlan())
        .contains(
            "must set exactly one of \"git_repo\", \"zip\", \"empty\", but sets none",
            "may set at most one of \"token\", \"anonymous\", but sets 2");
  }

  record Late(@Inline Local source, @Inline @Block Auth auth) {}

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aChoiceThatIsUnknownIsJudgedBeforeTheApply(boolean underTofu) {
    Changeable<Late> things = new Changeable<>();
    Provider.Builder<?> provider = Host.thing(Late.class, things);
    String configuration =
        """
        resource "terraform_data" "d" { input = %s }
        resource "acme_thing" "t" {
          empty = {}
          zip = terraform_data.d.output ? { path = "a" } : null
          token { text = terraform_data.d.output }
        }
        """;
    (underTofu ? host.tofu(provider) : host.terraform(provider)).use(configuration.formatted(true));

    assertThat(host.failedApply()).contains("2 to add", "must set exactly one of", "but sets 2");
    assertThat(things.calls).isEmpty();
    host.use(configuration.formatted(false)).apply();
    assertThat(things.lastPlanned)
        .isEqualTo(new Late(new Empty(), new Token(Sensitive.of("false"))));
  }

  record Pipeline(
      @Block Local from,
      Optional<Local> to,
      @Block List<Local> step,
      @Default("{\"empty\": {}}") Local spare,
      Computed<Local> last) {}

  record Describe(Local source) implements ProviderFunction<Local> {
    @Override
    public Local call() {
      return source instanceof Archive ? new Empty() : source;
    }
  }

  @Test
  void aChoiceStandsWhereverARecordCan() {
    Changeable<Pipeline> things =
        new Changeable<>(
            it -> new Pipeline(it.from(), it.to(), it.step(), it.spare(), Computed.of(it.from())));
    String body = "from {\nzip { path = \"a\" }\n}\nto = { empty = {} }\nstep {\n%s\n}\n";
    host.tofu(Host.thing(Pipeline.class, things).function("describe", Describe.class));
    host.cli()
        .write(
            "output.tf",
            "output \"o\" { value = provider::acme::describe({ zip = { path = \"p\" }, empty = null }) }");
    host.useThing(body.formatted("empty {}")).apply();

    assertThat(things.lastPlanned)
        .isEqualTo(
            new Pipeline(
                new Archive("a"),
                Optional.of(new Empty()),
                List.of(new Empty()),
                new Empty(),
                Computed.unchanged()));
    assertThat(host.stored("last")).isEqualTo("{\"empty\":null,\"zip\":{\"path\":\"a\"}}");
    assertThat(Json.of(host.output("o"))).hasToString("{\"empty\":{},\"zip\":null}");
    host.assertSettled();
    assertThat(host.useThing(body.formatted("")).failedPlan())
        .contains("step[0] must set exactly one of \"zip\", \"empty\", but sets none");
  }

  @Test
  void aResultWithoutItsChoiceFailsAndCanStillBeDestroyed() {
    Changeable<Site> things = new Changeable<>(it -> new Site(null, it.auth()));
    host.tofu(Host.thing(Site.class, things)).useThing("empty {}");

    assertThat(host.failedApply()).contains("a Java null");
    host.cli().ok("destroy", "-auto-approve");
    assertThat(things.calls).containsExactly("create", "delete");
  }

  record Located(@RequiresReplace @Identity String region) {
    Located {
      if (region.isEmpty()) {
        throw new IllegalArgumentException("the region is empty");
      }
    }
  }

  static final class NotRoot implements Validator<Owned> {
    @Override
    public void validate(Owned value, Findings findings) {
      value
          .user()
          .filter("root"::equals)
          .ifPresent(it -> findings.error("must not belong to root"));
    }
  }

  @ExactlyOneOf({"user", "team"})
  @Check(NotRoot.class)
  record Owned(
      @Inline Located located,
      Optional<String> user,
      Optional<String> team,
      Computed<String> label) {}

  record Bucket(String name, @Inline Owned owned) {
    Computed<String> label() {
      return owned.label();
    }
  }

  @Test
  void anInlinedRecordBringsItsComponentsAndItsRules() {
    Changeable<Bucket> things =
        new Changeable<>() {
          @Override
          public void plan(Proposal<Bucket> proposal, Call call) {
            proposal.set(Bucket::label, Computed.of("planned"));
          }
        };
    String body = "name = \"n\"\nregion = \"%s\"\nuser = %s";
    host.tofu(Host.thing(Bucket.class, things)).useThing(body.formatted("eu", "\"u\"")).apply();

    assertThat(things.lastPlanned)
        .isEqualTo(
            new Bucket(
                "n",
                new Owned(
                    new Located("eu"),
                    Optional.of("u"),
                    Optional.empty(),
                    Computed.of("planned"))));
    host.assertSettled();
    assertThat(host.useThing(body.formatted("us", "\"u\"")).plan()).contains("must be replaced");
    assertThat(host.useThing(body.formatted("eu", null)).failedPlan())
        .contains("must set exactly one of \"user\", \"team\"");
    assertThat(host.useThing(body.formatted("eu", "\"root\"")).failedPlan())
        .contains("must not belong to root");
    assertThat(host.useThing(body.formatted("", "\"u\"")).failedPlan())
        .contains("the region is empty");
  }

  @Test
  void theReferencePagesStateTheChoice(@TempDir Path folder) {
    Host.thing(Site.class, new Changeable<>()).build().serve("--docs", folder.toString());

    assertThat(folder.resolve("resources/thing.md"))
        .content()
        .contains(
            "Set exactly one of `git_repo`, `zip`, `empty`. Set at most one of `token`, `anonymous`.",
            "`git_repo` (block) A repository. See");
  }

  record Mirrors(Set<Local> mirror) {}

  @Test
  void fakesAndChangesKnowChoices() {
    FakeCall call = new FakeCall();
    Site site = new Site(new Archive("a"), Optional.empty());
    Mirrors prior = new Mirrors(Set.of(new Archive("a"), new Empty()));

    assertThat(call.proposeCreate(site).planned()).contains(site);
    assertThat(
            call.changes(prior, new Mirrors(Set.of(new Empty())))
                .members(Mirrors::mirror)
                .removed())
        .containsExactly(new Archive("a"));
  }

  sealed interface Mixed {}

  enum Plain implements Mixed {}

  sealed interface Tree {}

  record Branch(Tree left) implements Tree {}

  record Loop(@Inline Loop again) {}

  @Name("other")
  @ExactlyOneOf({"source", "path"})
  record Wrong(
      Mixed mixed,
      Tree tree,
      Loop loop,
      @Inline Optional<Archive> maybe,
      String path,
      @Inline Archive archive,
      @Inline @WriteOnly Located located,
      @Inline Auth source) {}

  @Test
  void whatCannotWorkIsRefused() {
    assertThatThrownBy(Host.thing(Wrong.class, new Changeable<>())::build)
        .hasMessageContainingAll(
            "Wrong: @Name on a record is for an alternative",
            "Wrong: @ExactlyOneOf names \"source\", which is inlined. Name its parts: \"token\", \"anonymous\".",
            "Wrong.mixed: Mixed permits Plain, but each alternative must be a record",
            "Branch.left: Tree holds itself",
            "Loop.again: Loop holds itself",
            "Wrong.maybe: @Inline is for a record, a sealed interface, or an Optional of the latter.",
            "Archive.path: another component of Wrong is also named \"path\".",
            "Wrong.located: @WriteOnly cannot go with @Inline.");
  }
}
