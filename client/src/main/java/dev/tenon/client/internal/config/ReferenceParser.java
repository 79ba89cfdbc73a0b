package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import java.util.List;

/** Tells what a traversal names from its first words. */
record ReferenceParser(Traversal traversal) {
  Reference parse() {
    return switch (traversal.root()) {
      case "var" -> new Reference.Variable(name(0, "var.NAME"), traversal);
      case "local" -> new Reference.Local(name(0, "local.NAME"), traversal);
      case "module" -> new Reference.ToModule(name(0, "module.NAME"), traversal);
      case "data" -> prefixed(Resource.Mode.DATA);
      case "ephemeral" -> prefixed(Resource.Mode.EPHEMERAL);
      case "resource" -> prefixed(Resource.Mode.MANAGED);
      case "self" -> new Reference.Builtin(Reference.Symbol.SELF, traversal);
      case "count" -> builtin(List.of("index"), Reference.Symbol.COUNT_INDEX);
      case "each" ->
          builtin(List.of("key", "value"), Reference.Symbol.EACH_KEY, Reference.Symbol.EACH_VALUE);
      case "path" ->
          builtin(
              List.of("module", "root", "cwd"),
              Reference.Symbol.PATH_MODULE,
              Reference.Symbol.PATH_ROOT,
              Reference.Symbol.PATH_CWD);
      case "terraform", "tofu" ->
          builtin(
              List.of("workspace", "applying"),
              Reference.Symbol.WORKSPACE,
              Reference.Symbol.APPLYING);
      case "template", "lazy", "arg" ->
          throw invalid(
              "Reserved symbol name",
              "The language keeps \"%s\" for itself. For a resource of that type, write resource.%s."
                  .formatted(traversal.root(), traversal));
      default -> managed();
    };
  }

  private Reference managed() {
    String name = traversal.attributeAt(0);
    if (name == null) {
      throw invalid(
          "Invalid reference",
          "\"%s\" names nothing by itself. Write a resource as TYPE.NAME, a variable as var.NAME,"
                  .formatted(traversal.root())
              + " and text in quotes.");
    }
    return new Reference.ToResource(
        new Resource(Resource.Mode.MANAGED, traversal.root(), name), 1, traversal);
  }

  private Reference prefixed(Resource.Mode mode) {
    String form = traversal.root() + ".TYPE.NAME";
    return new Reference.ToResource(new Resource(mode, name(0, form), name(1, form)), 2, traversal);
  }

  private Reference builtin(List<String> names, Reference.Symbol... symbols) {
    String root = traversal.root();
    String name = name(0, root + "." + names.get(0));
    if (!names.contains(name)) {
      throw invalid(
          "Invalid \"" + root + "\" attribute",
          "\"%s\" has no attribute \"%s\"; it has only: %s.%s"
              .formatted(
                  root, name, String.join(", ", names), Suggestions.didYouMean(name, names)));
    }
    return new Reference.Builtin(symbols[names.indexOf(name)], traversal);
  }

  private String name(int position, String form) {
    String name = traversal.attributeAt(position);
    if (name == null) {
      throw invalid(
          "Invalid reference",
          "\"%s\" cannot be used as a whole or with an index. Write %s."
              .formatted(traversal.root(), form));
    }
    return name;
  }

  private DiagnosticException invalid(String summary, String detail) {
    return Diagnostic.error(summary, detail).at(traversal.range()).exception();
  }
}
