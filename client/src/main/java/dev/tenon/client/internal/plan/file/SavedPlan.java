package dev.tenon.client.internal.plan.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.Sources;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.Schemas;
import dev.tenon.client.internal.state.Envelope;
import dev.tenon.client.internal.state.PrivateFiles;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StateCodec;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.client.internal.workdir.Release;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.msgpack.core.MessagePackException;

/**
 * A plan in a file: a zip of the plan, the state that it starts from, and the configuration. Every
 * later Tenon reads it, and every earlier one refuses it.
 */
public final class SavedPlan {
  private static final int FORMAT = 2;

  /** With the format after it, the name of the first entry. */
  private static final String HEADER = "tenon-plan-";

  /** The version of Tenon that wrote the plan, as text. Format 1 lacks it. */
  private static final String WRITER = "tenon-version";

  private static final String CHANGES = "changes";
  private static final String STEPS = "steps";
  private static final String DEFERRED = "deferred";
  private static final String EXPLANATIONS = "explanations";
  private static final String UNREAD = "unread";
  private static final String STATE = "state.json";

  private final Path file;
  private final StateCodec codec;
  private final Map<String, byte[]> entries;
  private final Map<String, String> notes;
  private final Map<String, String> directories;
  private final Map<String, String> texts;
  private final Set<String> redacted;
  private final SortedMap<String, Value> variables;

  private SavedPlan(Path file, Map<String, byte[]> entries, StateCodec codec) throws IOException {
    this.codec = codec;
    this.file = file;
    this.entries = entries;
    PlanInput in = new PlanInput(entry(HEADER + checkedFormat()));
    notes = in.map(in::text);
    directories = in.map(in::text);
    texts = in.map(in::text);
    redacted = Set.copyOf(in.list(in::text));
    variables = in.map(in::value);
  }

  /** A newer Tenon may mean something by a plan that this one would not do. */
  private int checkedFormat() throws IOException {
    int format =
        entries.keySet().stream()
            .filter(name -> name.matches(HEADER + "[0-9]{1,9}"))
            .mapToInt(name -> Integer.parseInt(name.substring(HEADER.length())))
            .max()
            .orElseThrow(EOFException::new);
    if (format == 1) {
      return format;
    }
    String writer = new String(entry(WRITER), UTF_8);
    if (format > FORMAT || Arrays.compare(numbersOf(writer), numbersOf(Release.VERSION)) > 0) {
      throw unreadable(
          file,
          "Tenon %s made it, in plan format %s, and this is the older Tenon %s, which knows formats up to %s"
              .formatted(Quoting.printable(writer), format, Release.VERSION, FORMAT));
    }
    return format;
  }

  private static int[] numbersOf(String version) {
    return Stream.of(version.split("[-+]", 2)[0].split("\\.", -1))
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  /** {@code redact} gives a file's text without what may not be saved. */
  public static void write(
      Path file,
      Plan plan,
      Configuration configuration,
      java.util.function.Function<SourceFile, String> redact,
      Map<String, String> notes,
      StateCodec codec) {
    Map<String, String> directories = new TreeMap<>();
    configuration
        .modules()
        .forEach((path, module) -> directories.put(path.toString(), module.directory()));
    Map<String, String> texts = new TreeMap<>();
    configuration.files().forEach(source -> texts.put(source.name(), redact.apply(source)));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      PlanOutput header = new PlanOutput();
      header.map(notes, header::text);
      header.map(directories, header::text);
      header.map(texts, header::text);
      header.list(
          configuration.files().stream()
              .filter(source -> !source.text().equals(texts.get(source.name())))
              .map(SourceFile::name)
              .toList(),
          header::text);
      header.map(plan.variables(), header::value);
      try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
        zip.setLevel(Deflater.BEST_SPEED);
        add(zip, HEADER + FORMAT, header.bytes());
        add(zip, WRITER, Release.VERSION.getBytes(UTF_8));
        add(zip, CHANGES, PlanCodec.write(plan));
        add(zip, STEPS, StepsCodec.write(plan.steps()));
        if (plan.options().allowDeferral()) {
          add(zip, DEFERRED, DeferredCodec.write(plan.deferred()));
        }
        if (!plan.explanations().isEmpty()) {
          add(zip, EXPLANATIONS, ExplanationsCodec.write(plan.explanations()));
        }
        if (plan.unread() > 0) {
          add(zip, UNREAD, Ints.toByteArray(plan.unread()));
        }
        add(zip, STATE, codec.toJson(plan.priorState()));
      }
      PrivateFiles.replace(file, codec.seal(StateCodec.Kind.PLAN, bytes.toByteArray()));
    } catch (IOException e) {
      throw Diagnostic.error("Failed to write plan file", StateStore.describe(file.toString(), e))
          .exception();
    }
  }

  private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(content);
  }

  /**
   * Whether it starts as a zip does, as a plan of OpenTofu's does too, or is encrypted and lacks a
   * state's label.
   */
  public static boolean isPlanFile(Path file) {
    try {
      byte[] content = Files.readAllBytes(file);
      return Envelope.isOne(content)
          ? Envelope.read(content).label() == null
          : content.length > 1 && content[0] == 'P' && content[1] == 'K';
    } catch (IOException unreadable) {
      return false;
    }
  }

  public static SavedPlan read(Path file, StateCodec codec) {
    if (!Files.isRegularFile(file)) {
      throw unreadable(file, "there is no such file");
    }
    Map<String, byte[]> entries = new HashMap<>();
    try (ZipInputStream zip =
        new ZipInputStream(
            new ByteArrayInputStream(
                codec.unseal(StateCodec.Kind.PLAN, Files.readAllBytes(file), file.toString())))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().equals("tfplan")) {
          throw unreadable(file, "OpenTofu or Terraform made it, and only they can use it");
        }
        entries.put(entry.getName(), zip.readAllBytes());
      }
      return new SavedPlan(file, entries, codec);
    } catch (IOException | MessagePackException | ValueException | IllegalArgumentException e) {
      throw damaged(file);
    }
  }

  public Map<String, String> notes() {
    return notes;
  }

  /** The root variables that it holds. */
  public Map<String, Value> variables() {
    return variables;
  }

  public String moduleDirectory(ModulePath path) {
    return directories.getOrDefault(path.toString(), ".");
  }

  /** The configuration, with null for what gives unstored arguments their values. */
  public Sources sources() {
    return Sources.of(texts);
  }

  /** The same, but each file that had such a text comes from {@code disk}. */
  public Sources sourcesToApply(Sources disk) {
    Map<String, String> whole = new HashMap<>(texts);
    redacted.forEach(name -> whole.put(name, disk.read(name).text()));
    return Sources.of(whole);
  }

  /** Throws unless the files from disk differ from those planned only in what was left out. */
  public void requireSame(
      Configuration configuration, java.util.function.Function<SourceFile, String> redact) {
    for (SourceFile source : configuration.files()) {
      if (redacted.contains(source.name())
          && !redact.apply(source).equals(texts.get(source.name()))) {
        throw Diagnostic.error(
                "Saved plan is stale",
                source.name()
                    + " has changed since this plan was made. The plan cannot hold its no_store arguments, so it needs the file as it was. Make a new plan.")
            .exception();
      }
    }
  }

  public State priorState() {
    try {
      return codec.fromJson(entry(STATE), file.toString());
    } catch (IOException e) {
      throw damaged(file);
    }
  }

  public Plan plan(Schemas schemas) {
    try {
      Plan plan =
          PlanCodec.read(
              entry(CHANGES),
              priorState(),
              variables,
              entries.containsKey(DEFERRED) ? DeferredCodec.read(entry(DEFERRED)) : null,
              entries.containsKey(EXPLANATIONS)
                  ? ExplanationsCodec.read(entry(EXPLANATIONS))
                  : Map.of(),
              entries.containsKey(UNREAD) ? Ints.fromByteArray(entry(UNREAD)) : 0,
              schemas);
      return holdsSteps() ? plan.withSteps(StepsCodec.read(entry(STEPS))) : plan;
    } catch (IOException | MessagePackException | ValueException | IllegalArgumentException e) {
      throw unreadable(file, "it is damaged, or was made with another version of a provider");
    }
  }

  /** A plan of the first format does not. */
  public boolean holdsSteps() {
    return entries.containsKey(STEPS);
  }

  private byte[] entry(String name) throws IOException {
    byte[] content = entries.get(name);
    if (content == null) {
      throw new EOFException(name);
    }
    return content;
  }

  private static DiagnosticException damaged(Path file) {
    return unreadable(file, "it is damaged, or is no plan of this version of Tenon");
  }

  private static DiagnosticException unreadable(Path file, String why) {
    return Diagnostic.error(
            "Failed to read plan file",
            "Cannot use " + file.getFileName() + " as a saved plan: " + why + ". Make a new plan.")
        .exception();
  }
}
