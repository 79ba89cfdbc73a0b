#set($type = $address.replaceFirst('.*/', ''))
package ${package};

import dev.tenon.sdk.*;
import java.io.IOException;
import java.nio.file.*;
import java.util.Optional;

public final class Main {
  record Settings(@Env("NOTES_FOLDER") @Default("notes") String folder) {}

  @Description("A text file.")
  record Note(
      @RequiresReplace @Matches("[a-z-]+") String name,
      String text,
      @ChangesOnUpdate Computed<Long> sizeBytes) implements MainNoteBuilder.With {}

  record Notes(Path folder) implements Resource<Note> {
    public Note create(Note planned, Call call) throws IOException {
      Path file = Files.createDirectories(folder).resolve(planned.name());
      return planned.withSizeBytes(Files.size(Files.writeString(file, planned.text())));
    }

    public Optional<Note> read(Note prior, Call call) throws IOException {
      return importById(prior.name(), call);
    }

    public Note update(Note prior, Note planned, Call call) throws IOException {
      return create(planned, call);
    }

    public void delete(Note prior, Call call) throws IOException {
      Files.deleteIfExists(folder.resolve(prior.name()));
    }

    public Optional<Note> importById(String name, Call call) throws IOException {
      Path file = folder.resolve(name);
      if (!Files.exists(file)) {
        return Optional.empty();
      }
      var note = new MainNoteBuilder().name(name).text(Files.readString(file));
      return Optional.of(note.sizeBytes(Files.size(file)).build());
    }
  }

  static final Provider PROVIDER =
      Provider.named("${type}", Settings.class, settings -> Path.of(settings.folder()))
          .resource("note", Note.class, Notes::new)
          .build();

  public static void main(String[] args) {
    PROVIDER.serve(args);
  }
}
