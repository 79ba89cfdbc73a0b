package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.config.ImportBlock;
import dev.tenon.client.internal.config.MovedBlock;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.config.RemovedBlock;
import dev.tenon.client.internal.config.ReplaceTrigger;
import dev.tenon.client.internal.hcl.BodyBlock;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.client.internal.hcl.Content;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads {@code import}, {@code moved} and {@code removed} blocks. Each method may throw. */
record RefactoringReader(ModulePath path, Problems problems) {
  private static final BodySchema IMPORT =
      BodySchema.EMPTY.required("to").optional("id", "identity", "for_each", "provider");
  private static final BodySchema MOVED = BodySchema.EMPTY.required("from", "to");
  private static final BodySchema REMOVED =
      BodySchema.EMPTY
          .required("from")
          .block("lifecycle")
          .block("provisioner", "type")
          .block("connection");

  ImportBlock importBlock(BodyBlock block) {
    if (!path.isRoot()) {
      throw Problems.failure(
          "Invalid import configuration",
          "Only the root module can have import blocks, and this one is in " + path + ".");
    }
    Content content = block.body().content(IMPORT, problems.diagnostics());
    Expression id = content.expression("id");
    Expression identity = content.expression("identity");
    if ((id == null) == (identity == null)) {
      problems.error(block.header(), "Invalid import block", "Set exactly one of id and identity.");
    }
    Expression to = required(content, "to");
    List<Optional<Expression>> keys = new ArrayList<>();
    ConfigResource resource = orGiveUp(to, () -> importTarget(to, keys));
    Expression provider = content.expression("provider");
    return new ImportBlock(
        resource,
        List.copyOf(keys),
        to.range(),
        id,
        identity,
        content.expression("for_each"),
        provider == null
            ? null
            : orGiveUp(provider, () -> MetaArguments.provider(provider, problems)),
        block.header());
  }

  /** Every second name of an address may be followed by a key, which is added to {@code keys}. */
  private static ConfigResource importTarget(Expression to, List<Optional<Expression>> keys) {
    List<String> names = new ArrayList<>();
    boolean mayTakeKey = false;
    for (ReplaceTrigger.Step step : AddressExpressions.steps(to)) {
      if (step.key() == null) {
        // The prefix "resource" is no name of its own.
        if (names.size() % 2 == 1 || !step.name().equals("resource")) {
          names.add(step.name());
        }
        mayTakeKey = names.size() / 2 > keys.size();
        if (mayTakeKey) {
          keys.add(Optional.empty());
        }
      } else if (mayTakeKey) {
        keys.set(keys.size() - 1, Optional.of(step.key()));
        mayTakeKey = false;
      } else {
        throw invalidImportAddress();
      }
    }
    if (names.isEmpty() || names.size() % 2 == 1) {
      throw invalidImportAddress();
    }
    return Addresses.configResource(String.join(".", names));
  }

  private static DiagnosticException invalidImportAddress() {
    return Problems.failure(
        "Invalid import address",
        "It must name an instance of a managed resource, such as module.a.lab_server.b[each.key].");
  }

  MovedBlock moved(BodyBlock block) {
    Content content = block.body().content(MOVED, problems.diagnostics());
    Target from = target(required(content, "from"));
    Target to = target(required(content, "to"));
    Resource.Mode fromMode = from.resource() == null ? null : from.resource().mode();
    Resource.Mode toMode = to.resource() == null ? null : to.resource().mode();
    if (fromMode != toMode || fromMode == Resource.Mode.EPHEMERAL) {
      throw Problems.failure(
          "Invalid \"moved\" addresses",
          "from and to must both be modules, both managed resources or both data sources.");
    }
    return new MovedBlock(from, to, block.header());
  }

  RemovedBlock removed(BodyBlock block) {
    Content content = block.body().content(REMOVED, problems.diagnostics());
    Expression written = required(content, "from");
    Target from = target(written);
    Resource resource = from.resource();
    if (!from.key().equals(InstanceKey.NONE)
        || !from.module().toString().equals(from.module().path().toString())
        || (resource != null && resource.mode() != Resource.Mode.MANAGED)) {
      problems.error(
          written.range(),
          "Invalid \"removed\" address",
          "It must name a module or a managed resource as a whole, without instance keys.");
    }
    List<ProvisionerBlock> provisioners = ProvisionerReader.readAll(content, problems);
    for (ProvisionerBlock provisioner : provisioners) {
      if (!provisioner.atDestroy() || resource == null) {
        problems.error(
            provisioner.range(),
            "Invalid \"removed.provisioner\" block",
            "Only the removal of a resource can have provisioners, each with when = destroy.");
      }
    }
    ModulePath module =
        new ModulePath(
            Stream.concat(path.calls().stream(), from.module().path().calls().stream()).toList());
    return new RemovedBlock(
        module, resource, destroys(block, content), provisioners, block.header());
  }

  private boolean destroys(BodyBlock block, Content content) {
    BodyBlock lifecycle = MetaArguments.atMostOne(content, "lifecycle", problems);
    BodySchema schema = BodySchema.EMPTY.optional("destroy");
    Expression destroy =
        lifecycle == null
            ? null
            : lifecycle.body().content(schema, problems.diagnostics()).expression("destroy");
    if (destroy == null) {
      problems.warning(
          block.header(),
          "Missing lifecycle from the removed block",
          "The objects will be forgotten and not destroyed. Say so with lifecycle { destroy ="
              + " false }, since Terraform would destroy them.");
    }
    return problems.flag(destroy, false);
  }

  private Target target(Expression written) {
    return orGiveUp(written, () -> AddressExpressions.target(written));
  }

  private <T> T orGiveUp(Expression written, Supplier<T> reader) {
    T read = problems.attempt(written.range(), reader);
    if (read == null) {
      throw Problems.alreadyReported();
    }
    return read;
  }

  private static Expression required(Content content, String name) {
    Expression written = content.expression(name);
    if (written == null) {
      throw Problems.alreadyReported();
    }
    return written;
  }
}
