package dev.tenon.prelink.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites compiled classes so that lambdas, and the equals and hashCode of records, are plain
 * code. Java 17 links each of them on first use, which a class archive saves only in part.
 */
public final class Prelink {
  private static final String SUFFIX = ".class";

  private final Path folder;
  private final Map<String, ClassNode> classes = new TreeMap<>();
  private final Set<String> changed = new HashSet<>();

  private Prelink(Path folder) {
    this.folder = folder;
  }

  /** The one argument is a folder of classes. A second run changes nothing. */
  public static void main(String[] arguments) throws IOException {
    Prelink prelink = new Prelink(Path.of(arguments[0]));
    prelink.read();
    prelink.removeOutdatedLambdas();
    List.copyOf(prelink.classes.values()).forEach(prelink::rewrite);
    prelink.write();
  }

  private void read() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(SUFFIX)).toList()) {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        classes.put(type.name, type);
      }
    }
  }

  /** The compiler does not know of these when it replaces or removes the class that had them. */
  private void removeOutdatedLambdas() throws IOException {
    for (ClassNode type : List.copyOf(classes.values())) {
      if (LambdaClass.isGenerated(type.name)) {
        ClassNode host = classes.get(type.nestHostClass);
        if (host == null || host.nestMembers == null || !host.nestMembers.contains(type.name)) {
          classes.remove(type.name);
          Files.delete(fileOf(type.name));
        }
      }
    }
  }

  private void rewrite(ClassNode type) {
    int lambdas = 0;
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (!(instruction instanceof InvokeDynamicInsnNode site)) {
          continue;
        }
        if (LambdaClass.canReplace(site)) {
          renameBody(type, site);
          LambdaClass lambda = new LambdaClass(type.name, ++lambdas, site);
          addToNestOf(type, lambda.generate());
          method.instructions.set(site, lambda.creation());
          changed.add(type.name);
        } else if (RecordMethods.canReplace(site)) {
          RecordMethods.spellOut(method, site);
          changed.add(type.name);
        }
      }
    }
  }

  /** ArchUnit skips a method that is named as a lambda's body is, unless it sees the site too. */
  private static void renameBody(ClassNode type, InvokeDynamicInsnNode site) {
    Handle body = (Handle) site.bsmArgs[1];
    if (body.getName().startsWith("lambda$")) {
      String name = body.getName() + "$body";
      type.methods.stream()
          .filter(method -> method.name.equals(body.getName()))
          .forEach(method -> method.name = name);
      site.bsmArgs[1] =
          new Handle(body.getTag(), body.getOwner(), name, body.getDesc(), body.isInterface());
    }
  }

  /** That is what lets it call private methods. */
  private void addToNestOf(ClassNode type, ClassNode member) {
    ClassNode host = requireNonNull(classes.get(requireNonNullElse(type.nestHostClass, type.name)));
    host.visitNestMember(member.name);
    member.visitNestHost(host.name);
    classes.put(member.name, member);
    changed.add(host.name);
    changed.add(member.name);
  }

  private void write() throws IOException {
    for (String name : changed) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      requireNonNull(classes.get(name)).accept(writer);
      Files.write(fileOf(name), writer.toByteArray());
    }
  }

  private Path fileOf(String name) {
    return folder.resolve(name + SUFFIX);
  }
}
