package dev.tenon.processor.internal;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.binding.DeclarationErrors.Mistake;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a provider is declared, and reports what {@code build()} would. Only the calls of the
 * builder say what a record is for, and javac knows those once it has analysed their class.
 */
final class ProviderChecks implements TaskListener {
  private final ProcessingEnvironment environment;
  private final Trees trees;
  private final Skeletons skeletons;
  private final Set<Mistake> reported = new HashSet<>();

  /** By a class's binary name, "#", and a component's name if it is one. */
  private final Map<String, TreePath> places = new HashMap<>();

  private int unnamed;

  ProviderChecks(ProcessingEnvironment environment) {
    this.environment = environment;
    trees = Trees.instance(environment);
    skeletons = new Skeletons(environment);
  }

  /** javac forgets where a class is once it has written it, which may be before the check. */
  void rememberPlacesIn(TypeElement type) {
    String name = environment.getElementUtils().getBinaryName(type) + "#";
    places.put(name, trees.getPath(type));
    for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
      places.put(name + field.getSimpleName(), trees.getPath(field));
    }
  }

  @Override
  public void finished(TaskEvent event) {
    TreePath analysed =
        event.getKind() == TaskEvent.Kind.ANALYZE ? trees.getPath(event.getTypeElement()) : null;
    if (analysed != null) {
      new TreePathScanner<@Nullable Void, @Nullable Void>() {
        @Override
        public @Nullable Void visitMethodInvocation(
            MethodInvocationTree call, @Nullable Void none) {
          check(getCurrentPath());
          return super.visitMethodInvocation(call, null);
        }
      }.scan(analysed, null);
    }
  }

  private void check(TreePath invocation) {
    try {
      Method method = methodOf(invocation);
      if (method != null && method.getReturnType() == Provider.class) {
        List<BuilderCall> chain = chainBefore(invocation);
        report(BuilderCall.mistakes(chain, List.of(), String.class), invocation);
      } else if (method != null) {
        BuilderCall call = read(invocation, method);
        report(call == null ? List.of() : PartialCheck.of(call), invocation);
      }
    } catch (UnresolvedType reportedByTheCompiler) {
      // A declaration that does not compile cannot be judged.
    } catch (LinkageError | TypeNotPresentException needsRealCode) {
      print(Diagnostic.Kind.NOTE, "Only build() can check this: " + needsRealCode, invocation);
    }
  }

  /** All the calls that declare a provider, if they are this one expression; otherwise none. */
  private List<BuilderCall> chainBefore(TreePath build) {
    List<BuilderCall> chain = new ArrayList<>();
    for (TreePath at = receiverOf(build); at != null; at = receiverOf(at)) {
      Method method = methodOf(at);
      BuilderCall call = method == null ? null : read(at, method);
      if (call == null) {
        break;
      }
      if (!call.classes().isEmpty()) {
        chain.add(0, call);
      }
      if (call.starts()) {
        return chain;
      }
    }
    return List.of();
  }

  private static @Nullable TreePath receiverOf(TreePath invocation) {
    return ((MethodInvocationTree) invocation.getLeaf()).getMethodSelect()
                instanceof MemberSelectTree select
            && select.getExpression() instanceof MethodInvocationTree receiver
        ? new TreePath(new TreePath(invocation, select), receiver)
        : null;
  }

  /** The method that is called, if it is one of those that declare a provider. */
  private @Nullable Method methodOf(TreePath invocation) {
    if (!(trees.getElement(invocation) instanceof ExecutableElement called)) {
      return null;
    }
    String owner = String.valueOf(called.getEnclosingElement());
    return Stream.of(Provider.class, Provider.Builder.class)
        .filter(type -> owner.equals(type.getCanonicalName()))
        .flatMap(type -> Stream.of(type.getMethods()))
        .filter(
            it ->
                Provider.class == it.getReturnType()
                    || Provider.Builder.class == it.getReturnType())
        .filter(it -> called.getSimpleName().contentEquals(it.getName()))
        .filter(
            it ->
                List.of(it.getParameterTypes())
                    .equals(
                        called.getParameters().stream()
                            .map(p -> skeletons.load(p.asType()))
                            .toList()))
        .findFirst()
        .orElse(null);
  }

  /** Null if a class is not given as a literal. */
  private @Nullable BuilderCall read(TreePath invocation, Method method) {
    List<Object> arguments = new ArrayList<>();
    List<? extends ExpressionTree> given =
        ((MethodInvocationTree) invocation.getLeaf()).getArguments();
    for (int i = 0; i < Math.min(given.size(), method.getParameterCount()); i++) {
      TreePath argument = new TreePath(invocation, given.get(i));
      Class<?> parameter = method.getParameterTypes()[i];
      if (parameter == String.class) {
        arguments.add(text(argument));
      } else if (parameter.isInterface()) {
        arguments.add(BuilderCall.codeOf(parameter));
      } else if (given.get(i) instanceof MemberSelectTree select
          && select.getIdentifier().contentEquals("class")) {
        arguments.add(
            skeletons.load(trees.getTypeMirror(new TreePath(argument, select.getExpression()))));
      } else {
        return null;
      }
    }
    return new BuilderCall(method, arguments);
  }

  /** A name that is not a constant gets a valid one that clashes with no other. */
  private String text(TreePath argument) {
    Object constant =
        argument.getLeaf() instanceof LiteralTree literal
            ? literal.getValue()
            : trees.getElement(argument) instanceof VariableElement variable
                ? variable.getConstantValue()
                : null;
    return constant instanceof String text ? text : "unnamed" + ++unnamed;
  }

  private void report(List<Mistake> mistakes, TreePath invocation) {
    for (Mistake mistake : mistakes) {
      Class<?> type = mistake.type();
      String holder = type == null ? "" : type.getName() + "#";
      TreePath place = places.getOrDefault(holder + mistake.component(), places.get(holder));
      if (reported.add(mistake)) {
        print(Diagnostic.Kind.ERROR, mistake.text(), Objects.requireNonNullElse(place, invocation));
      }
    }
  }

  private void print(Diagnostic.Kind kind, String text, TreePath place) {
    trees.printMessage(kind, text, place.getLeaf(), place.getCompilationUnit());
  }
}
