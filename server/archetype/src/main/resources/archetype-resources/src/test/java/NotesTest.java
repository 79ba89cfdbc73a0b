package ${package};

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.sdk.testing.FakeCall;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls the handler itself, with no core. */
class NotesTest {
  @Test
  void aDeletedNoteIsGone(@TempDir Path folder) throws IOException {
    Main.Notes notes = new Main.Notes(folder);
    FakeCall call = new FakeCall();

    Main.Note note = notes.create(new MainNoteBuilder().name("a").text("four").build(), call);
    assertThat(note.sizeBytes().get()).isEqualTo(4);

    notes.delete(note, call);
    assertThat(notes.read(note, call)).isEmpty();
  }
}
