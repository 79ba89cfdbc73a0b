package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.config.Lifecycle;
import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.client.internal.config.ProviderReference;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.hcl.BodyBlock;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.client.internal.hcl.Content;
import dev.tenon.client.internal.hcl.Expression;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one {@code resource}, {@code data} or {@code ephemeral} block. */
record ResourceReader(
    Declaration declaration,
    Map<Resource, List<PathPattern>> unstoredByCallers,
    Problems problems) {
  private static final BodySchema SHARED =
      BodySchema.EMPTY
          .optional("count", "for_each", "provider", "depends_on")
          .block("_")
          .block("lifecycle")
          .block("locals");
  private static final BodySchema MANAGED = SHARED.block("provisioner", "type").block("connection");

  /** {@code check} names the enclosing check block, or is "". */
  ResourceBlock read(String check) {
    BodyBlock base = declaration.base();
    Resource.Mode mode =
        switch (base.type()) {
          case "data" -> Resource.Mode.DATA;
          case "ephemeral" -> Resource.Mode.EPHEMERAL;
          default -> Resource.Mode.MANAGED;
        };
    Resource address = new Resource(mode, base.labels().get(0), declaration.name());
    Content content =
        declaration
            .body()
            .partialContent(
                mode == Resource.Mode.MANAGED ? MANAGED : SHARED, problems.diagnostics());
    MetaArguments.refuseReserved(content, base.type(), problems, "locals");
    LifecycleReader lifecycle = new LifecycleReader(declaration.lifecycle(problems), problems);
    Repetition repetition = MetaArguments.repetition(content, lifecycle.content(), problems);
    if (!check.isEmpty() && repetition.expression() != null) {
      problems.error(
          repetition.expression().range(),
          "Invalid data block in check",
          "A check's data source has one instance: it takes no count, for_each or enabled.");
    }
    return new ResourceBlock(
        address,
        repetition,
        MetaArguments.dependsOn(content, problems),
        provider(content.expression("provider"), address),
        withCallersNoStore(lifecycle.read(address), address),
        ProvisionerReader.readAll(content, problems),
        ProvisionerReader.connection(content, problems),
        MetaArguments.remainder(content, problems),
        check,
        base.labelRanges().get(0),
        declaration.range());
  }

  private Lifecycle withCallersNoStore(Lifecycle own, Resource address) {
    List<PathPattern> added = unstoredByCallers.get(address);
    return added == null ? own : own.alsoUnstored(added);
  }

  private ProviderReference provider(@Nullable Expression written, Resource address) {
    ProviderReference named =
        written == null
            ? null
            : problems.attempt(written.range(), () -> MetaArguments.provider(written, problems));
    if (named != null) {
      return named;
    }
    ProviderReference implied = ProviderReference.impliedBy(address.type(), declaration.range());
    if (written == null) {
      problems.attempt(implied.range(), () -> RequiredProviders.localName(implied.localName()));
    }
    return implied;
  }
}
