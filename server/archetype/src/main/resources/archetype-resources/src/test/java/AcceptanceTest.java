#set($type = $address.replaceFirst('.*/', ''))
package ${package};

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testkit.junit.Acceptance;
import dev.tenon.testkit.junit.Workspace;
import java.util.Map;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Applies a configuration under Tenon. {@code Acceptance.on} adds OpenTofu and Terraform. */
class AcceptanceTest {
  @RegisterExtension static final Acceptance PROVIDER = Acceptance.of(Main.PROVIDER);

  @TestTemplate
  void aNewTextUpdatesTheNoteInPlace(Workspace work) {
    work.configure(
        """
        variable "text" {}

        provider "${type}" {
          folder = abspath("notes")
        }

        resource "${type}_note" "a" {
          name = "a"
          text = var.text
        }
        """);
    work.apply(Map.of("text", "one"));

    var plan = work.plan(Map.of("text", "three"));
    assertThat(plan).updates("${type}_note.a").changingOnly("text", "size_bytes");
    assertThat(plan.apply()).has("${type}_note.a", "size_bytes", 5);
    work.verifyImportById("${type}_note.a", "a");
  }
}
