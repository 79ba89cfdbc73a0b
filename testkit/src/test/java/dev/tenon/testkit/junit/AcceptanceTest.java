package dev.tenon.testkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.Sensitive;
import dev.tenon.testkit.providers.lab.LabProvider;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

/** That each check fails when it should, and says why. */
class AcceptanceTest {
  private static final Set<String> SERVICE = new ConcurrentSkipListSet<>();
  private static final String NOTE =
      """
      variable "text" {}
      resource "memo_note" "n" {
        text   = var.text
        secret = "hunter2"
      }
      """;

  record Settings() {}

  record Note(String text, Optional<Sensitive<String>> secret, Computed<String> id) {}

  /** Its service gives text back in lower case, and refuses "full". */
  record Notes() implements Resource<Note> {
    @Override
    public Note create(Note planned, Call call) {
      if (planned.text().equals("full")) {
        throw new ProviderException("No room", "The service is full.");
      }
      SERVICE.add(planned.text());
      return new Note(planned.text(), planned.secret(), Computed.of(planned.text()));
    }

    @Override
    public Optional<Note> read(Note prior, Call call) {
      return Optional.of(
          new Note(prior.text().toLowerCase(Locale.ROOT), prior.secret(), prior.id()));
    }

    @Override
    public void delete(Note prior, Call call) {
      SERVICE.remove(prior.id().get());
    }

    @Override
    public Optional<Note> importById(String id, Call call) {
      return Optional.of(new Note("lost", Optional.empty(), Computed.of(id)));
    }
  }

  @RegisterExtension
  static final Acceptance MEMO =
      Acceptance.of(
          Provider.named("memo", Settings.class, settings -> "")
              .resource("note", Note.class, shared -> new Notes())
              .build());

  @AfterEach
  void everythingWasDestroyed() {
    assertThat(SERVICE).isEmpty();
  }

  @Test
  void aCoreThatIsNotInstalledIsSkippedExceptInCi() {
    Setup setup = new Setup(LabProvider.PROVIDER, "hashicorp/lab", null);
    WorkspaceLifetime atHome = new WorkspaceLifetime(setup, Core.OPENTOFU, Map.of());
    WorkspaceLifetime inCi = new WorkspaceLifetime(setup, Core.OPENTOFU, Map.of("CI", "true"));

    assertThat(atHome.evaluateExecutionCondition(null).isDisabled()).isTrue();
    assertThatThrownBy(() -> inCi.evaluateExecutionCondition(null))
        .hasMessageContaining("tofu is neither");
  }

  @TestTemplate
  void anApplyThatLeavesChangesFailsAndShowsThem(Workspace work) {
    assertThatThrownBy(() -> work.configure(NOTE).apply(Map.of("text", "Loud")))
        .hasMessageContainingAll("should be empty", "\"loud\" -> \"Loud\"");
    assertThat(work.plan(Map.of("text", "Loud")).applyLeavingChanges()).has("memo_note.n");
  }

  @TestTemplate
  void anImportThatDiffersNamesTheAttributesAndKeepsTheState(Workspace work) {
    work.configure(NOTE).apply(Map.of("text", "a"));

    assertThatThrownBy(() -> work.verifyImport("memo_note.n"))
        .hasMessageContainingAll("text: \"a\" -> \"lost\"", "secret: ")
        .hasMessageNotContaining("hunter2");
    work.verifyImport("memo_note.n", "text", "secret");
    assertThat(work.state()).has("memo_note.n", "text", "a");
  }

  @TestTemplate
  void wrongStateAssertionsSayWhatWasFound(Workspace work) {
    StateAssert state = assertThat(work.configure(NOTE).apply(Map.of("text", "1")));

    assertThatThrownBy(() -> state.has("memo_note.n", "text", 1))
        .hasMessage("memo_note.n: text should be 1, but it is \"1\".");
    assertThatThrownBy(() -> state.has("memo_note.n", "txet", null))
        .hasMessageContaining("nothing at txet");
    assertThatThrownBy(() -> state.has("memo_note.n", "secret", "hunter3"))
        .hasMessageNotContaining("hunter");
    assertThatThrownBy(() -> state.has("memo_note.x")).hasMessageContaining("[memo_note.n]");
    assertThatThrownBy(() -> state.lacks("memo_note.n")).hasMessageContaining("should not have");
    assertThatThrownBy(() -> state.hasMatch("memo_note.n", "id", "[a-z]"))
        .hasMessageContaining("a match for [a-z]");
  }

  @TestTemplate
  void wrongPlanAssertionsShowThePlan(Workspace work) {
    work.configure(NOTE).apply(Map.of("text", "a"));
    PlanAssert plan = assertThat(work.plan(Map.of("text", "b")));

    assertThatThrownBy(plan::isEmpty).hasMessageContaining("must be replaced");
    assertThatThrownBy(() -> plan.updates("memo_note.n"))
        .hasMessageContaining("should be update, but it is replace");
    assertThatThrownBy(() -> plan.findsDriftIn("memo_note.n")).hasMessageContaining("drift");
    ChangeAssert change = plan.replaces("memo_note.n").changingOnly("text", "id");
    assertThatThrownBy(() -> change.changingOnly("text")).hasMessageContaining("id: \"a\" -> ");
    assertThatThrownBy(() -> change.changingOnly("text", "id", "secret"))
        .hasMessageContaining("should change only at");
    assertThatThrownBy(() -> change.withUnknown("text")).hasMessageContaining("it is \"b\"");
  }

  @TestTemplate
  void anExpectedErrorMustHappenInItsOwnPhase(Workspace work) {
    work.configure(NOTE);

    assertThat(work.failToApply(Map.of("text", "full"))).isEqualTo("No room: The service is full.");
    assertThatThrownBy(() -> work.failToPlan(Map.of("text", "full")))
        .hasMessage("`tenon plan` was expected to fail, but it succeeded.");
    assertThatThrownBy(() -> work.apply(Map.of("text", "full"))).hasMessageContaining("No room");
  }

  @TestTemplate
  void objectsAreDestroyedEvenIfTheLastConfigurationIsInvalid(Workspace work) {
    work.configure(NOTE).apply(Map.of("text", "a"));

    assertThat(work.configure("resource \"memo_note\" \"n\" {}").failToPlan(Map.of()))
        .contains("Missing required argument");
    assertThat(SERVICE).containsExactly("a");
  }
}
