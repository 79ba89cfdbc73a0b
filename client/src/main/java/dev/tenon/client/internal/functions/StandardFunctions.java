package dev.tenon.client.internal.functions;

import dev.tenon.client.internal.hcl.Function;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The built-in functions of one run, but for {@code try} and {@code can}. Safe on any thread. */
public final class StandardFunctions {
  /** Those that give another result each time. */
  public static final Set<String> EVER_NEW = Set.of("bcrypt", "timestamp", "uuid");

  /** A group of functions. Its class, and any library behind it, loads when one is looked up. */
  private enum Family {
    NUMBER("abs ceil floor log max min parseint pow range signum sum"),
    STRING(
        "chomp endswith indent join lower split startswith strcontains strrev substr title trim"
            + " trimprefix trimspace trimsuffix upper"),
    REGEX("regex regexall replace"),
    FORMAT("format formatlist"),
    LIST("chunklist compact concat distinct element flatten length reverse slice sort"),
    SEARCH("alltrue anytrue coalesce coalescelist contains index matchkeys one"),
    MAP("keys lookup merge transpose values zipmap"),
    SET("setintersection setproduct setsubtract setunion"),
    TYPE("convert tobool tolist tomap tonumber toset tostring type"),
    MARK("ephemeralasnull issensitive nonsensitive sensitive"),
    ENCODING(
        "base64decode base64encode base64gunzip base64gzip csvdecode jsondecode jsonencode"
            + " textdecodebase64 textencodebase64 urldecode urlencode yamldecode yamlencode"),
    CRYPTO("base64sha256 base64sha512 bcrypt md5 rsadecrypt sha1 sha256 sha512 uuid uuidv5"),
    NETWORK("cidrcontains cidrhost cidrnetmask cidrsubnet cidrsubnets"),
    TIME("formatdate plantimestamp timeadd timecmp timestamp"),
    PATH("abspath basename dirname pathexpand"),
    FILE(
        "file filebase64 filebase64sha256 filebase64sha512 fileexists filemd5 fileset filesha1"
            + " filesha256 filesha512"),
    TEMPLATE("templatefile templatestring");

    private final String names;

    Family(String names) {
      this.names = names;
    }
  }

  private final FunctionContext context;
  private final Map<String, Family> families = new HashMap<>();
  private final Map<String, Function> loaded = new ConcurrentHashMap<>();

  public StandardFunctions(FunctionContext context) {
    this.context = context;
    for (Family family : Family.values()) {
      for (String name : family.names.split(" ")) {
        families.put(name, family);
      }
    }
    if (!context.console()) {
      families.remove("type");
    }
  }

  Templates templates(int depth) {
    return new Templates(this, new FileFunctions(context), depth);
  }

  /** The same functions, but nobody learns which files they read. */
  StandardFunctions unnoted() {
    return new StandardFunctions(
        new FunctionContext(
            context.baseDirectory(),
            context.impureKnown(),
            context.planTime(),
            context.console(),
            new FileReads()));
  }

  /** The function of this name, or null. */
  public @Nullable Function lookup(String name) {
    Family family = families.get(name);
    return family == null ? null : loaded.computeIfAbsent(name, absent -> load(family, name));
  }

  /** The name of every function, in order. */
  public List<String> names() {
    return families.keySet().stream().sorted().toList();
  }

  private Function load(Family family, String name) {
    Function function = find(family, name);
    boolean readsFiles = family == Family.FILE || family == Family.TEMPLATE;
    return readsFiles || EVER_NEW.contains(name) ? function : (Function.Pure) function::call;
  }

  private Function find(Family family, String name) {
    return switch (family) {
      case NUMBER -> NumberFunctions.named(name);
      case STRING -> StringFunctions.named(name);
      case REGEX -> RegexFunctions.named(name);
      case FORMAT -> FormatFunctions.named(name);
      case LIST -> ListFunctions.named(name);
      case SEARCH -> SearchFunctions.named(name);
      case MAP -> MapFunctions.named(name);
      case SET -> SetFunctions.named(name);
      case TYPE -> TypeFunctions.named(name);
      case MARK -> MarkFunctions.named(name);
      case ENCODING -> EncodingFunctions.named(name);
      case CRYPTO -> CryptoFunctions.named(name, context);
      case NETWORK -> NetworkFunctions.named(name);
      case TIME -> TimeFunctions.named(name, context);
      case PATH, FILE -> new FileFunctions(context).named(name);
      case TEMPLATE -> templates(0).named(name);
    };
  }
}
