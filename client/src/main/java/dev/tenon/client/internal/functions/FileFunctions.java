package dev.tenon.client.internal.functions;

import static java.util.stream.Collectors.joining;

import dev.tenon.client.internal.hcl.ArgumentException;
import dev.tenon.client.internal.hcl.Limits;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Checksum;

/** Functions on files and their paths. */
final class FileFunctions {
  private static final int BYTES_PER_WEIGHT = 32;

  private final Path base;
  private final FileReads reads;

  /** Makes something of the file that the first argument names. */
  private interface Reader<T> {
    T read(CallArguments arguments) throws IOException;
  }

  FileFunctions(FunctionContext context) {
    base = context.baseDirectory();
    reads = context.reads();
  }

  Builtin named(String name) {
    Parameter path = Parameter.string("path");
    return switch (name) {
      case "basename" -> Builtin.ofText("path", PathText::lastName);
      case "dirname" -> Builtin.ofText("path", PathText::directory);
      case "abspath" -> Builtin.ofText("path", this::absolute);
      case "pathexpand" -> Builtin.ofText("path", PathText::expandHome);
      case "file" -> ofContent(arguments -> EncodingFunctions.utf8(arguments, read(arguments)));
      case "filebase64" -> ofContent(arguments -> EncodingFunctions.base64(read(arguments)));
      case "fileexists" -> Builtin.of(Type.BOOL, this::exists, path);
      case "fileset" -> {
        FileMemo<Value> memo = newMemo();
        yield Builtin.of(
            Type.set(Type.STRING),
            arguments -> matching(arguments, memo),
            path,
            Parameter.string("pattern"));
      }
      default -> ofContent(arguments -> hash(name, arguments));
    };
  }

  private static FileMemo<Value> newMemo() {
    return new FileMemo<>(result -> BYTES_PER_WEIGHT * result.weight());
  }

  private Builtin ofContent(Reader<Value> reader) {
    FileMemo<Value> memo = newMemo();
    return Builtin.of(
        Type.STRING, arguments -> ofFile(arguments, memo, reader), Parameter.string("path"));
  }

  /** What {@code parse} makes of the content of the file that the first argument names. */
  <T> T parsed(CallArguments arguments, FileMemo<T> memo, Function<byte[], T> parse) {
    return ofFile(arguments, memo, same -> parse.apply(read(same)));
  }

  private <T> T ofFile(CallArguments arguments, FileMemo<T> memo, Reader<T> reader) {
    try {
      return memo.of(
          // A read by a secret path is not noted, so it cannot stand for one that is.
          List.of(arguments.string(0), arguments.isSecret(0)),
          sources -> {
            sources.accept(locate(arguments));
            return reader.read(arguments);
          });
    } catch (IOException failure) {
      throw unreadable(arguments, failure);
    }
  }

  private String absolute(String path) {
    return PathText.clean(path.startsWith("/") ? path : base.toAbsolutePath() + "/" + path);
  }

  private Path locate(CallArguments arguments) {
    try {
      return base.resolve(PathText.clean(PathText.expandHome(arguments.string(0))));
    } catch (InvalidPathException unusable) {
      throw arguments.invalid(0, arguments.show(0) + " cannot be a path on this system");
    }
  }

  private byte[] read(CallArguments arguments) throws IOException {
    try (InputStream content = Files.newInputStream(locate(arguments))) {
      byte[] bytes = content.readNBytes(Limits.MAX_FILE_BYTES + 1);
      if (bytes.length > Limits.MAX_FILE_BYTES) {
        throw arguments.invalid(
            0, "the file is past the limit of " + (Limits.MAX_FILE_BYTES >> 20) + " MiB");
      }
      Checksum checksum = new CRC32C();
      checksum.update(bytes);
      noteContent(arguments, checksum);
      return bytes;
    }
  }

  private Value hash(String function, CallArguments arguments) throws IOException {
    MessageDigest digest = CryptoFunctions.digest(function);
    try (OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
      Path file = locate(arguments);
      if (Files.readAttributes(file, BasicFileAttributes.class).isOther()) {
        throw arguments.invalid(0, arguments.show(0) + " is not a regular file");
      }
      Checksum checksum = new CRC32C();
      Files.copy(file, new CheckedOutputStream(sink, checksum));
      noteContent(arguments, checksum);
      return CryptoFunctions.written(function, digest.digest());
    }
  }

  private Value exists(CallArguments arguments) {
    try {
      if (!Files.readAttributes(locate(arguments), BasicFileAttributes.class).isRegularFile()) {
        throw arguments.invalid(0, arguments.show(0) + " exists, but is not a regular file");
      }
      note(arguments, FileReads.Look.EXISTENCE, "", "true");
      return Value.of(true);
    } catch (NoSuchFileException absent) {
      note(arguments, FileReads.Look.EXISTENCE, "", "false");
      return Value.of(false);
    } catch (IOException failure) {
      throw unreadable(arguments, failure);
    }
  }

  private Value matching(CallArguments arguments, FileMemo<Value> memo) {
    try {
      return memo.of(
          List.of(arguments.string(0), arguments.string(1), arguments.areSecret()),
          sources -> search(arguments, sources));
    } catch (IllegalArgumentException malformed) {
      throw arguments.invalid(1, "the pattern cannot be used", malformed.getMessage());
    } catch (IOException failure) {
      throw unreadable(arguments, failure);
    }
  }

  private Value search(CallArguments arguments, Consumer<Path> sources) throws IOException {
    Set<String> names = Glob.find(locate(arguments), arguments.string(1), sources);
    String folder = nameOf(locate(arguments));
    note(
        arguments,
        FileReads.Look.MATCHES,
        "/" + arguments.string(1),
        names.stream()
            .sorted()
            .map(name -> PathText.clean(folder + "/" + name) + "\0")
            .collect(joining()));
    return Value.set(Type.STRING, names.stream().map(Value::of).toList());
  }

  private void noteContent(CallArguments arguments, Checksum checksum) {
    note(arguments, FileReads.Look.CONTENT, "", Long.toHexString(checksum.getValue()));
  }

  private void note(CallArguments arguments, FileReads.Look look, String suffix, String finding) {
    // The variables of a template are no part of its path.
    if (look == FileReads.Look.CONTENT ? !arguments.isSecret(0) : !arguments.areSecret()) {
      reads.note(new FileReads.Read(look, nameOf(locate(arguments)) + suffix), finding);
    }
  }

  /** A plan may be applied in a copy of its directory. */
  private String nameOf(Path file) {
    return PathText.clean((file.startsWith(base) ? "./" + base.relativize(file) : file).toString());
  }

  private static ArgumentException unreadable(CallArguments arguments, IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return arguments.invalid(
          0,
          "no file exists at "
              + arguments.show(0)
              + "; functions run before anything is applied, so a file that a resource makes"
              + " must be read through that resource");
    }
    String reason =
        failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
    return arguments.invalid(
        0,
        "cannot read " + arguments.show(0),
        failure instanceof AccessDeniedException ? "permission denied" : reason);
  }
}
