package dev.tenon.testkit.providers.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.sdk.Json;
import dev.tenon.sdk.ProviderException;
import dev.tenon.value.ValueException;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/** The files of one type of object. */
final class Shelf {
  private static final String SUFFIX = ".json";

  private final Path folder;

  Shelf(Path service, String type) {
    folder = service.resolve(type);
  }

  static String newId(String prefix) {
    return prefix + "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  <T> Optional<T> read(String id, Function<Document, T> convert) throws IOException {
    try {
      String text = Files.readString(file(id));
      return Optional.of(convert.apply(new Document(Json.parse(text).value()).put("id", id)));
    } catch (NoSuchFileException gone) {
      return Optional.empty();
    } catch (IllegalArgumentException | ValueException | ArithmeticException damaged) {
      throw new ProviderException(
          "Damaged object", file(id) + " cannot be read: " + damaged.getMessage());
    }
  }

  /** The object that is about to be changed. */
  Document require(String id) throws IOException {
    return read(id, document -> document)
        .orElseThrow(() -> new ProviderException("Object not found", file(id) + " is gone."));
  }

  List<String> ids() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(SUFFIX))
          .map(name -> URLDecoder.decode(name.substring(0, name.length() - SUFFIX.length()), UTF_8))
          .sorted()
          .toList();
    } catch (NoSuchFileException none) {
      return List.of();
    }
  }

  /** A reader sees the old file or the new one, never half of one. */
  Document write(String id, Document document) throws IOException {
    Path draft = Files.createDirectories(folder).resolve(newId("draft"));
    Files.writeString(draft, Json.of(document.put("id", id).toValue()) + "\n");
    Files.move(draft, file(id), StandardCopyOption.ATOMIC_MOVE);
    return document;
  }

  void delete(String id) throws IOException {
    Files.deleteIfExists(file(id));
  }

  /** Users choose some ids, and a slash in one must not lead out of the folder. */
  private Path file(String id) {
    return folder.resolve(URLEncoder.encode(id, UTF_8) + SUFFIX);
  }
}
