package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.config.Reference;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.BodyBlock;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.client.internal.hcl.Content;
import dev.tenon.client.internal.provisioner.ProvisionerKind;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code provisioner} and {@code connection} blocks of a resource or removed block. */
final class ProvisionerReader {
  private static final BodySchema SCHEMA =
      BodySchema.EMPTY
          .optional("when", "on_failure")
          .block("_")
          .block("connection")
          .block("lifecycle");

  private ProvisionerReader() {}

  static List<ProvisionerBlock> readAll(Content owner, Problems problems) {
    Body shared = connection(owner, problems);
    List<ProvisionerBlock> provisioners = new ArrayList<>();
    for (BodyBlock block : owner.blocks("provisioner")) {
      String type = block.labels().get(0);
      ProvisionerKind kind = ProvisionerKind.labelled(type);
      if (kind != null) {
        provisioners.add(read(kind, block, shared, problems));
      } else {
        problems.unsupported(
            block.header(),
            "the " + Quoting.quote(type) + " provisioner",
            "The provisioners are file, local-exec and remote-exec.");
      }
    }
    return List.copyOf(provisioners);
  }

  static @Nullable Body connection(Content owner, Problems problems) {
    BodyBlock block = MetaArguments.atMostOne(owner, "connection", problems);
    return block == null ? null : block.body();
  }

  private static ProvisionerBlock read(
      ProvisionerKind kind, BodyBlock block, @Nullable Body shared, Problems problems) {
    Content content = block.body().partialContent(SCHEMA, problems.diagnostics());
    List<Body> connections =
        Stream.of(shared, connection(content, problems)).filter(Objects::nonNull).toList();
    MetaArguments.refuseReserved(content, "provisioner", problems, "lifecycle");
    Body body = MetaArguments.remainder(content, problems);
    boolean atDestroy =
        MetaArguments.keyword(content, "when", problems, "create", "destroy").equals("destroy");
    if (atDestroy) {
      Stream.concat(Stream.of(body), connections.stream())
          .flatMap(part -> part.justAttributes(new Diagnostics()).values().stream())
          .flatMap(argument -> problems.references(argument.expression()).stream())
          .forEach(found -> checkAtDestroy(found, problems));
    }
    String onFailure = MetaArguments.keyword(content, "on_failure", problems, "fail", "continue");
    return new ProvisionerBlock(
        kind,
        atDestroy,
        onFailure.equals("continue"),
        body,
        connections.stream().reduce(Body::overriddenBy).orElse(null),
        block.header());
  }

  private static void checkAtDestroy(Reference reference, Problems problems) {
    if (!(reference instanceof Reference.Builtin builtin)
        || builtin.symbol() == Reference.Symbol.EACH_VALUE) {
      problems.error(
          reference.range(),
          "Invalid reference from destroy provisioner",
          "Other objects may be gone by then, so it and its connection can use only self, count.index, each.key, path and terraform.workspace.");
    }
  }
}
