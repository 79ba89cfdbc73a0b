package dev.tenon.client.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.render.PrintedDiff.Line;
import dev.tenon.client.internal.render.PrintedDiff.Term;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Applies a printed diff to the old value. A diff that could mean two things is refused. */
final class Patch {
  private Patch() {}

  /** The diff says something of the old value that is not so. */
  static final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  static Value apply(String printed, Block schema, Value old) {
    return patch(PrintedDiff.parse(printed), schema.type(), schema, old);
  }

  /** {@code block} is null but for blocks, and {@code old} is null for what is written in full. */
  private static Value patch(Term term, Type type, Block block, Value old) {
    String text = term.text();
    return switch (text) {
      case "null" -> Value.nullOf(type);
      case "(known after apply)" -> Value.unknown(type);
      case "true", "false" -> Value.of(text.equals("true"));
      case "jsonencode(" -> document(term.lines().get(0), old);
      case "[" -> elements(term.lines(), type, null, old);
      case "{" ->
          block == null ? entries(term.lines(), type, null, old) : block(term.lines(), block, old);
      default -> {
        if (text.startsWith("<<")) {
          yield heredoc(text, old);
        }
        yield text.startsWith("\"")
            ? Value.of(PrintedDiff.unquote(text))
            : Value.of(Long.parseLong(text));
      }
    };
  }

  /** What the line leaves in the place of {@code old}; null for nothing. */
  private static Value edit(Line line, Type type, Block block, Value old) {
    if (line.symbol() == '+') {
      require(old == null || old.isNull());
      return patch(line.term(), type, block, null);
    }
    if (line.symbol() == '~' && line.target() == null) {
      require(old != null && old.isPresent());
      return patch(line.term(), type, block, old);
    }
    Value shown = patch(line.term(), type, block, null);
    require(old != null && Sameness.same(shown, old));
    if (line.symbol() != '-' && line.target() != null) {
      return patch(line.target(), type, block, null);
    }
    return line.symbol() == '-' ? null : old;
  }

  private static Value part(Line line, Type type, Block block, Value old, boolean inFull) {
    return inFull ? patch(line.term(), type, block, null) : edit(line, type, block, old);
  }

  private static Value block(List<Line> lines, Block block, Value old) {
    require(old == null || accountsForEveryBlock(lines, block, old));
    Value start = old == null ? block.emptyValue() : old;
    Map<String, Value> parts = new HashMap<>(start.entries());
    Map<String, List<Line>> byName =
        lines.stream().filter(l -> l.symbol() != '#').collect(Collectors.groupingBy(Line::name));
    byName.forEach(
        (name, own) -> {
          Type type = block.type().attributes().get(name);
          Block inner = block.blocks().containsKey(name) ? block.nested(name).block() : null;
          Value was = old == null ? null : old.get(name);
          Value now;
          if (inner == null || type instanceof Type.ObjectOf) {
            now = part(own.get(0), type, inner, was, old == null);
          } else if (type instanceof Type.MapOf) {
            now = entries(own, type, inner, was);
          } else {
            now = elements(own, type, inner, was);
          }
          parts.put(name, now == null ? Value.nullOf(type) : now);
        });
    return Value.object(parts);
  }

  private static boolean accountsForEveryBlock(List<Line> lines, Block block, Value old) {
    List<Value> all = new ArrayList<>();
    block
        .blocks()
        .forEach(
            (name, nested) ->
                Members.forEach(nested, old.get(name), Path.ROOT, (path, one) -> all.add(one)));
    long shown =
        lines.stream()
            .filter(line -> line.symbol() != '+' && block.blocks().containsKey(line.name()))
            .filter(line -> line.term().text().equals("{"))
            .count();
    List<Line> counts = lines.stream().filter(l -> l.term().text().contains(" block")).toList();
    return shown + hidden(counts) == all.size();
  }

  private static Value entries(List<Line> lines, Type type, Block block, Value old) {
    require(old == null || old.hasEntries());
    Map<String, Value> parts = new HashMap<>(old == null ? Map.of() : old.entries());
    for (Line line : lines) {
      if (line.symbol() != '#') {
        String key = block == null ? line.name() : line.label();
        Type inner = type instanceof Type.ObjectOf o ? o.attributes().get(key) : elementOf(type);
        parts.compute(key, (k, was) -> part(line, inner, block, was, old == null));
      }
    }
    if (type instanceof Type.MapOf && block == null && old != null) {
      long named = lines.stream().filter(line -> "-~ ".indexOf(line.symbol()) >= 0).count();
      require(named + hidden(lines) == old.entries().size());
    }
    if (type instanceof Type.ObjectOf object) {
      object.attributes().forEach((name, inner) -> parts.putIfAbsent(name, Value.nullOf(inner)));
    }
    return type instanceof Type.MapOf map ? Value.map(map.element(), parts) : Value.object(parts);
  }

  private static Value elements(List<Line> lines, Type type, Block block, Value old) {
    require(old == null || old.hasElements());
    Type inner = elementOf(type);
    Deque<Value> left = new ArrayDeque<>(old == null ? List.of() : old.elements());
    List<Value> result = new ArrayList<>();
    for (Line line : lines) {
      if (line.symbol() == '#') {
        for (int i = 0; !(type instanceof Type.SetOf) && i < line.hidden(); i++) {
          require(!left.isEmpty());
          result.add(left.remove());
        }
      } else if (old == null || line.symbol() == '+') {
        result.add(patch(line.term(), inner, block, null));
      } else {
        Value was = type instanceof Type.SetOf ? meant(line, inner, block, old) : left.peek();
        require(left.remove(was));
        result.add(edit(line, inner, block, was));
      }
    }
    result.removeIf(Objects::isNull);
    if (type instanceof Type.SetOf) {
      require(block != null || left.size() == hidden(lines));
      result.addAll(left);
      return Value.set(inner, result);
    }
    require(left.isEmpty());
    return type instanceof Type.ListOf ? Value.list(inner, result) : Value.tuple(result);
  }

  private static int hidden(List<Line> lines) {
    return lines.stream().filter(line -> line.symbol() == '#').mapToInt(Line::hidden).sum();
  }

  private static Value meant(Line line, Type type, Block block, Value set) {
    List<Value> fitting = set.elements().stream().filter(m -> fits(line, type, block, m)).toList();
    require(fitting.size() == 1);
    return fitting.get(0);
  }

  private static boolean fits(Line line, Type type, Block block, Value member) {
    try {
      edit(line, type, block, member);
      return true;
    } catch (Misfit other) {
      return false;
    }
  }

  private static Value document(Line line, Value old) {
    require(old == null || old.asString().matches("[\\[{].*"));
    Value was = old == null ? null : JsonCodec.decodeImplied(old.asString().getBytes(UTF_8));
    return RandomValues.json(part(line, Type.DYNAMIC, null, was, old == null));
  }

  /** Texts of several lines end in a line break here, as heredocs do. */
  private static Value heredoc(String text, Value old) {
    List<String> lines = text.lines().skip(1).map(String::strip).toList();
    lines = lines.subList(0, lines.size() - 1);
    require(old == null || old.asString().strip().equals(side(lines, "+")));
    String now = side(lines, "-");
    return Value.of(now.contains("\n") ? now + "\n" : now);
  }

  private static String side(List<String> lines, String otherSymbol) {
    return lines.stream()
        .filter(line -> !line.startsWith(otherSymbol))
        .map(line -> line.replaceFirst("^[-+] ?", ""))
        .collect(Collectors.joining("\n"))
        .strip();
  }

  private static Type elementOf(Type type) {
    return type instanceof Type.CollectionOf collection ? collection.element() : Type.DYNAMIC;
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new Misfit();
    }
  }
}
