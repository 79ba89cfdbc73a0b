package dev.tenon.processor.internal;

import static java.util.stream.Collectors.joining;

import dev.tenon.sdk.Provider;
import dev.tenon.value.Value;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.objectweb.asm.Type;

/**
 * Loads the classes that are being compiled, with their declarations and none of their code. The
 * SDK reads them by reflection as it does the real ones, so its rules are written only once.
 */
final class Skeletons extends ClassLoader {
  private final ProcessingEnvironment environment;

  /** The classes that have been named so far, which are all that can be asked for. */
  private final Map<String, TypeElement> named = new HashMap<>();

  Skeletons(ProcessingEnvironment environment) {
    super(ClassLoader.getPlatformClassLoader());
    this.environment = environment;
  }

  /** Whether a class of this name belongs to the SDK's public packages. */
  static boolean isOfSdk(String binaryName) {
    String inPackage = binaryName.substring(0, Math.max(0, binaryName.lastIndexOf('.')));
    return inPackage.equals(Provider.class.getPackageName())
        || inPackage.equals(Value.class.getPackageName());
  }

  Class<?> load(TypeMirror type) {
    String method = "()" + erased(type).getDescriptor();
    return MethodType.fromMethodDescriptorString(method, this).returnType();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (isOfSdk(name)) {
      return Class.forName(name, false, Provider.class.getClassLoader());
    }
    TypeElement type = named.get(name);
    if (type == null) {
      throw new ClassNotFoundException(name);
    }
    byte[] bytes = new SkeletonFile(type, this).toBytes();
    return defineClass(name, bytes, 0, bytes.length);
  }

  String internalName(TypeElement type) {
    String name = environment.getElementUtils().getBinaryName(type).toString();
    named.put(name, type);
    return name.replace('.', '/');
  }

  Type erased(TypeMirror type) {
    return Type.getType(signature(environment.getTypeUtils().erasure(type)));
  }

  /** A type as class files write it, with its type arguments. */
  String signature(TypeMirror type) {
    return switch (type.getKind()) {
      case BOOLEAN -> "Z";
      case LONG -> "J";
      case BYTE, CHAR, SHORT, INT, FLOAT, DOUBLE, VOID -> type.getKind().name().substring(0, 1);
      case ARRAY -> "[" + signature(((ArrayType) type).getComponentType());
      case TYPEVAR -> "T" + ((TypeVariable) type).asElement().getSimpleName() + ";";
      case WILDCARD -> wildcard((WildcardType) type);
      case DECLARED -> declared((DeclaredType) type);
      default -> throw new UnresolvedType(type);
    };
  }

  private String wildcard(WildcardType type) {
    if (type.getExtendsBound() != null) {
      return "+" + signature(type.getExtendsBound());
    }
    return type.getSuperBound() == null ? "*" : "-" + signature(type.getSuperBound());
  }

  private String declared(DeclaredType type) {
    String arguments = type.getTypeArguments().stream().map(this::signature).collect(joining());
    return "L"
        + internalName((TypeElement) type.asElement())
        + (arguments.isEmpty() ? ";" : "<" + arguments + ">;");
  }
}
