package dev.tenon.proto.internal.wire;

import static com.google.protobuf.UnsafeByteOperations.unsafeWrap;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.protobuf.MessageLite;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.value.ValueException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Answers encoded calls of protocol 6 with a provider. Every problem becomes a diagnostic. */
public final class ServedProvider implements Exchange {
  private final ProviderService provider;
  private final CompletableFuture<Reply<ProviderSchema>> schema;

  public ServedProvider(ProviderService provider) {
    this.provider = provider;
    this.schema = completedFuture(provider).thenCompose(ProviderService::schema);
  }

  @Override
  public CompletableFuture<Void> call(Rpc rpc, byte[] request, Consumer<byte[]> replies) {
    return schema
        .thenCompose(known -> new Call(rpc, known, request, replies).answer())
        .exceptionally(
            failure -> {
              replies.accept(
                  ReplyEncoder.report(rpc, Failures.ofServing(rpc, failure)).toByteArray());
              return null;
            });
  }

  /** Writes a result, given the reply that it is part of. */
  private interface Encoding<T> {
    MessageLite encode(ReplyEncoder out, T result, Reply<?> reply);
  }

  private final class Call {
    private final Rpc rpc;
    private final SchemaEncoder description;
    private final Payloads types;
    private final RequestDecoder in;
    private final Consumer<byte[]> replies;

    Call(Rpc rpc, Reply<ProviderSchema> known, byte[] request, Consumer<byte[]> replies) {
      this.rpc = rpc;
      this.types = new Payloads(known.orThrow());
      this.description = new SchemaEncoder(types.schema(), known.diagnostics());
      this.in = new RequestDecoder(types, unsafeWrap(request));
      this.replies = replies;
    }

    CompletableFuture<Void> answer() {
      return switch (rpc) {
        case METADATA -> send(description.metadata());
        case SCHEMA -> send(description.whole());
        case IDENTITY_SCHEMAS -> send(description.identities());
        case FUNCTIONS -> send(description.functions());
        case VALIDATE_PROVIDER -> report(provider.validateProvider(read(in::validateProvider)));
        case VALIDATE_RESOURCE -> validate(Kind.RESOURCE);
        case VALIDATE_DATA -> validate(Kind.DATA_SOURCE);
        case VALIDATE_EPHEMERAL -> validate(Kind.EPHEMERAL);
        case VALIDATE_LIST -> validate(Kind.LIST);
        case VALIDATE_ACTION -> validate(Kind.ACTION);
        case CONFIGURE -> report(provider.configure(read(in::configure)));
        case UPGRADE_STATE ->
            answer(
                in::upgrade, Requests.Upgrade::type, provider::upgradeState, ReplyEncoder::state);
        case UPGRADE_IDENTITY ->
            answer(
                in::upgrade,
                Requests.Upgrade::type,
                provider::upgradeIdentity,
                ReplyEncoder::identity);
        case READ -> answer(in::read, Requests.Read::type, provider::read, ReplyEncoder::read);
        case PLAN -> answer(in::plan, Requests.Plan::type, provider::plan, ReplyEncoder::plan);
        case APPLY -> answer(in::apply, Requests.Apply::type, provider::apply, ReplyEncoder::apply);
        case IMPORT ->
            answer(
                in::importResource,
                Requests.Import::type,
                provider::importResource,
                ReplyEncoder::imported);
        case MOVE ->
            answer(in::move, Requests.Move::targetType, provider::move, ReplyEncoder::moved);
        case GENERATE_CONFIG ->
            answer(
                in::generate,
                Requests.Generate::type,
                provider::generateConfig,
                ReplyEncoder::state);
        case READ_DATA ->
            answer(in::readData, Requests.Evaluate::type, provider::readData, ReplyEncoder::data);
        case OPEN -> evaluate(Kind.EPHEMERAL, provider::open, ReplyEncoder::opened);
        case RENEW ->
            answer(in::lease, Requests.Lease::type, provider::renew, ReplyEncoder::renewed);
        case CLOSE -> report(provider.close(read(in::lease)));
        case CALL_FUNCTION ->
            answer(in::call, Requests.Call::function, provider::call, ReplyEncoder::returned);
        case LIST -> search();
        case PLAN_ACTION ->
            evaluate(
                Kind.ACTION,
                provider::planAction,
                (out, config, reply) -> ReplyEncoder.report(rpc, reply.diagnostics()));
        case INVOKE_ACTION -> invokeAction();
        case STOP -> report(provider.stop());
      };
    }

    private <Q, T> CompletableFuture<Void> answer(
        Supplier<Q> decoding,
        Function<Q, String> subject,
        Function<Q, CompletableFuture<Reply<T>>> work,
        Encoding<T> encoding) {
      Q request = read(decoding);
      return work.apply(request)
          .thenAccept(reply -> reply(subject.apply(request), reply, encoding));
    }

    private <T> CompletableFuture<Void> evaluate(
        Kind kind,
        Function<Requests.Evaluate, CompletableFuture<Reply<T>>> work,
        Encoding<T> encoding) {
      return answer(() -> in.evaluate(kind), Requests.Evaluate::type, work, encoding);
    }

    private CompletableFuture<Void> validate(Kind kind) {
      return report(provider.validate(read(() -> in.validate(kind))));
    }

    private CompletableFuture<Void> search() {
      Requests.Search request = read(in::search);
      return provider
          .search(request, found -> reply(request.type(), found, ReplyEncoder::found))
          .thenCompose(
              last ->
                  last.isEmpty() ? completedFuture(null) : send(ReplyEncoder.report(rpc, last)));
    }

    private CompletableFuture<Void> invokeAction() {
      return report(
          provider.invokeAction(
              read(() -> in.evaluate(Kind.ACTION)),
              message -> replies.accept(ReplyEncoder.progress(message).toByteArray())));
    }

    private <Q> Q read(Supplier<Q> decoding) {
      try {
        return decoding.get();
      } catch (BadMessage | ValueException problem) {
        throw new DiagnosticException(Failures.ofRequest(rpc, problem));
      }
    }

    private <T> void reply(String subject, Reply<T> reply, Encoding<T> encoding) {
      T result = reply.result();
      MessageLite message =
          result == null
              ? ReplyEncoder.report(rpc, reply.diagnostics())
              : encoding.encode(new ReplyEncoder(types, subject), result, reply);
      Reply.Deferral deferral = reply.deferral();
      replies.accept(
          deferral == null
              ? message.toByteArray()
              : message
                  .toByteString()
                  .concat(ReplyEncoder.deferral(rpc, deferral).toByteString())
                  .toByteArray());
    }

    private CompletableFuture<Void> report(CompletableFuture<List<Diagnostic>> diagnostics) {
      return diagnostics.thenCompose(all -> send(ReplyEncoder.report(rpc, all)));
    }

    private CompletableFuture<Void> send(MessageLite message) {
      replies.accept(message.toByteArray());
      return completedFuture(null);
    }
  }
}
