package dev.tenon.prelink.internal;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that the JVM would make for one lambda or method reference. */
final class LambdaClass {
  private static final String MARK = "$$Fn";
  private static final String FACTORY = "of";
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type CHARACTER = Type.getType(Character.class);

  private final ClassNode generated = new ClassNode();
  private final InvokeDynamicInsnNode site;
  private final Type self;
  private final Type[] captured;
  private final Method constructor;
  private final Type erased;
  private final Handle target;
  private final Type declared;

  LambdaClass(String owner, int number, InvokeDynamicInsnNode site) {
    this.site = site;
    self = Type.getObjectType(owner + MARK + number);
    captured = Type.getArgumentTypes(site.desc);
    constructor = new Method("<init>", Type.VOID_TYPE, captured);
    erased = (Type) site.bsmArgs[0];
    target = (Handle) site.bsmArgs[1];
    declared = (Type) site.bsmArgs[2];
  }

  static boolean isGenerated(String className) {
    return className.contains(MARK);
  }

  /**
   * Serializable lambdas and those with several interfaces have another bootstrap method. They are
   * left to the JVM, as is whatever might widen a Character: ASM unboxes numbers through Number.
   */
  static boolean canReplace(InvokeDynamicInsnNode site) {
    if (!site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        || !site.bsm.getName().equals("metafactory")) {
      return false;
    }
    Type declared = (Type) site.bsmArgs[2];
    Type result = Type.getReturnType(((Handle) site.bsmArgs[1]).getDesc());
    boolean unboxesNumber = isNumber(declared.getReturnType()) && !isPrimitive(result);
    return !unboxesNumber && !List.of(declared.getArgumentTypes()).contains(CHARACTER);
  }

  private static boolean isNumber(Type type) {
    return type.getSort() > Type.CHAR && isPrimitive(type);
  }

  /** Takes the captured values from the stack and leaves the lambda, as the site did. */
  MethodInsnNode creation() {
    return new MethodInsnNode(INVOKESTATIC, self.getInternalName(), FACTORY, site.desc, false);
  }

  ClassNode generate() {
    generated.visit(
        V17,
        ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        new String[] {Type.getReturnType(site.desc).getInternalName()});
    addConstructor();
    addFactory();
    addInterfaceMethod();
    return generated;
  }

  private void addConstructor() {
    GeneratorAdapter code = method(ACC_PRIVATE, constructor);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int i = 0; i < captured.length; i++) {
      generated.visitField(
          ACC_PRIVATE | ACC_FINAL, field(i), captured[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, field(i), captured[i]);
    }
    code.returnValue();
  }

  private void addFactory() {
    GeneratorAdapter code = method(ACC_STATIC, new Method(FACTORY, site.desc));
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    code.returnValue();
  }

  private void addInterfaceMethod() {
    GeneratorAdapter code = method(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
    Type owner = Type.getObjectType(target.getOwner());
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    Type result = Type.getReturnType(target.getDesc());
    int call;
    if (target.getTag() == H_NEWINVOKESPECIAL) {
      code.newInstance(owner);
      code.dup();
      result = owner;
      call = INVOKESPECIAL;
    } else if (target.getTag() == H_INVOKESTATIC) {
      call = INVOKESTATIC;
    } else {
      parameters.add(0, owner);
      call = target.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, field(i), captured[i]);
    }
    Type[] arguments = declared.getArgumentTypes();
    for (int i = 0; i < arguments.length; i++) {
      code.loadArg(i);
      convert(code, erased.getArgumentTypes()[i], arguments[i]);
      convert(code, arguments[i], parameters.get(captured.length + i));
    }
    code.visitMethodInsn(
        call, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
      convert(code, result, erased.getReturnType());
    }
    code.returnValue();
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (from.equals(to)) {
      return;
    }
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (isPrimitive(to)) {
      code.unbox(to);
    } else {
      code.checkCast(to);
    }
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private static String field(int position) {
    return "captured" + position;
  }

  private GeneratorAdapter method(int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, generated);
  }
}
