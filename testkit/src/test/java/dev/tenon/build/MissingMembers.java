package dev.tenon.build;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.LoaderClassPath;
import javassist.NotFoundException;
import javassist.bytecode.ClassFile;
import javassist.bytecode.ConstPool;

/** Finds what a jar uses of other libraries that their versions on a class path do not have. */
final class MissingMembers {
  private final ClassPool classes = new ClassPool(false);

  MissingMembers(List<Path> classPath) throws NotFoundException {
    for (Path jar : classPath) {
      classes.appendClassPath(jar.toString());
    }
    classes.appendClassPath(new LoaderClassPath(ClassLoader.getPlatformClassLoader()));
  }

  Set<String> of(Path jar) throws IOException {
    Set<String> missing = new TreeSet<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : zip.stream().filter(it -> it.getName().endsWith(".class")).toList()) {
        ConstPool uses =
            new ClassFile(new DataInputStream(new BufferedInputStream(zip.getInputStream(entry))))
                .getConstPool();
        for (int i = 1; i < uses.getSize(); i++) {
          int tag = uses.getTag(i);
          if (tag >= ConstPool.CONST_Fieldref && tag <= ConstPool.CONST_InterfaceMethodref) {
            String owner = uses.getClassInfo(uses.getMemberClass(i));
            int member = uses.getMemberNameAndType(i);
            String name = uses.getUtf8Info(uses.getNameAndTypeName(member));
            String type = uses.getUtf8Info(uses.getNameAndTypeDescriptor(member));
            if (!owner.matches("(javax?|dev\\.tenon)\\..*") && !has(owner, name, type)) {
              missing.add(owner + "." + name);
            }
          }
        }
      }
    }
    return missing;
  }

  private boolean has(String owner, String name, String type) {
    try {
      CtClass found = classes.get(owner);
      if (name.equals("<init>")) {
        found.getConstructor(type);
      } else if (type.startsWith("(")) {
        found.getMethod(name, type);
      } else {
        found.getField(name, type);
      }
      return true;
    } catch (NotFoundException absent) {
      return false;
    }
  }
}
