package dev.tenon.prelink.internal;

import static org.objectweb.asm.Opcodes.F_SAME;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes out a record's implicit equals or hashCode. Primitives compare as their boxes do. */
record RecordMethods(GeneratorAdapter code, Type record, List<Handle> components) {
  private static final Type OBJECTS = Type.getType(Objects.class);

  static boolean canReplace(InvokeDynamicInsnNode site) {
    return site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
        && (site.name.equals("equals") || site.name.equals("hashCode"));
  }

  /** Replaces the whole body of the method, which does nothing but call the site. */
  static void spellOut(MethodNode method, InvokeDynamicInsnNode site) {
    method.instructions.clear();
    method.localVariables = null;
    RecordMethods writer =
        new RecordMethods(
            new GeneratorAdapter(method, method.access, method.name, method.desc),
            (Type) site.bsmArgs[0],
            Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList());
    if (site.name.equals("equals")) {
      writer.writeEquals();
    } else {
      writer.writeHashCode();
    }
  }

  private void writeEquals() {
    Label different = code.newLabel();
    code.loadArg(0);
    code.instanceOf(record);
    code.ifZCmp(GeneratorAdapter.EQ, different);
    for (Handle component : components) {
      code.loadThis();
      readBoxed(component);
      code.loadArg(0);
      code.checkCast(record);
      readBoxed(component);
      code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
      code.ifZCmp(GeneratorAdapter.EQ, different);
    }
    code.push(true);
    code.returnValue();
    code.mark(different);
    code.getDelegate().visitFrame(F_SAME, 0, null, 0, null);
    code.push(false);
    code.returnValue();
  }

  private void writeHashCode() {
    code.push(0);
    for (Handle component : components) {
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      readBoxed(component);
      code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }

  private void readBoxed(Handle component) {
    Type type = Type.getType(component.getDesc());
    code.getField(record, component.getName(), type);
    code.valueOf(type);
  }
}
