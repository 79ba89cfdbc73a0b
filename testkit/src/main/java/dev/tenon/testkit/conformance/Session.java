package dev.tenon.testkit.conformance;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.plugin.PluginProcess;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.wire.Exchange;
import dev.tenon.proto.internal.wire.Failures;
import dev.tenon.proto.internal.wire.RemoteProvider;
import dev.tenon.proto.internal.wire.Rpc;
import dev.tenon.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Calls a provider and waits for its answers. One that dies or hangs is started again. */
final class Session implements AutoCloseable {
  private static final byte[] NOTHING = new byte[0];
  private static final String CORE_VERSION = "1.11.0";

  private final Candidate candidate;
  private final Duration patience;
  private @Nullable Exchange running;
  private @Nullable ProviderSchema schema;
  private @Nullable Value settings;
  private int restarts;

  /** One call, made on the provider that it is given. */
  interface Question<T> extends Function<ProviderService, CompletableFuture<Reply<T>>> {}

  /** {@code patience} is the time that one call may take. */
  Session(Candidate candidate, Duration patience) {
    this.candidate = candidate;
    this.patience = patience;
  }

  /** A session with another instance, which is asked for its schema only if it needs to be. */
  Session another(Duration otherPatience) {
    Session other = new Session(candidate, otherPatience);
    other.schema = schema;
    return other;
  }

  static Question<Void> telling(
      Function<ProviderService, CompletableFuture<List<Diagnostic>>> call) {
    return provider -> call.apply(provider).thenApply(found -> new Reply<>(null, found, null));
  }

  ProviderSchema schema() {
    return requireNonNull(schema);
  }

  /** Asks each time. The first schema to arrive types all later calls. */
  Answer<ProviderSchema> fetchSchema() {
    Answer<ProviderSchema> answer =
        await(
            RemoteProvider.of(candidate.name(), exchange())
                .schema()
                .thenApply(it -> new Answer<>(it, false)));
    if (schema == null && answer.hasResult()) {
      schema = answer.result();
    }
    return answer;
  }

  /** Settings that are accepted go to each later instance too. */
  Answer<Void> configure(Value config) {
    Answer<Void> answer = ask(telling(provider -> provider.validateProvider(config)));
    if (answer.accepted()) {
      answer = ask(configuring(config));
    }
    settings = answer.accepted() ? config : null;
    return answer;
  }

  private static Question<Void> configuring(Value config) {
    return telling(it -> it.configure(new Requests.Configure(config, CORE_VERSION, Context.TENON)));
  }

  boolean isConfigured() {
    return settings != null;
  }

  int restarts() {
    return restarts;
  }

  <T> Answer<T> ask(Question<T> question) {
    return ask(question, UnaryOperator.identity());
  }

  /** Asks with a request whose bytes have been changed. */
  <T> Answer<T> ask(Question<T> question, UnaryOperator<byte[]> tamper) {
    Answer<T> answer = await(send(exchange(), question, tamper));
    recover(answer.lost());
    return answer;
  }

  /** Sends all before it waits for any. */
  <T> List<Answer<T>> askAtOnce(List<Question<T>> questions) {
    Exchange exchange = exchange();
    List<CompletableFuture<Answer<T>>> pending =
        questions.stream().map(it -> send(exchange, it, UnaryOperator.identity())).toList();
    List<Answer<T>> answers = pending.stream().map(this::await).toList();
    recover(answers.stream().anyMatch(Answer::lost));
    return answers;
  }

  /**
   * The reply to a call that has no arguments, unread. No result means that it has no such call.
   */
  Answer<byte[]> askRaw(Rpc rpc) {
    Answer<byte[]> answer = await(sendRaw(exchange(), rpc));
    recover(answer.broke());
    return answer;
  }

  private CompletableFuture<Answer<byte[]>> sendRaw(Exchange exchange, Rpc rpc) {
    return exchange
        .call(rpc, NOTHING)
        .handle(
            (reply, failure) ->
                failure == null || Failures.cause(failure) instanceof UnsupportedOperationException
                    ? new Answer<>(new Reply<>(reply, List.of(), null), false)
                    : new Answer<>(
                        Reply.failed(Failures.ofCall(candidate.name(), rpc, failure)), true));
  }

  private <T> CompletableFuture<Answer<T>> send(
      Exchange exchange, Question<T> question, UnaryOperator<byte[]> tamper) {
    AtomicBoolean failed = new AtomicBoolean();
    Exchange watched =
        (rpc, request, replies) ->
            exchange
                .call(rpc, tamper.apply(request), replies)
                .whenComplete((done, failure) -> failed.set(failure != null));
    ProviderService provider =
        new RemoteProvider(
            candidate.name(),
            watched,
            completedFuture(Reply.of(schema())),
            UnaryOperator.identity());
    return question
        .apply(provider)
        .thenApply(reply -> new Answer<>(reply, failed.get() || isUnreadable(reply)));
  }

  private static boolean isUnreadable(Reply<?> reply) {
    return reply.diagnostics().stream().anyMatch(it -> it.summary().equals(Failures.INVALID_REPLY));
  }

  private <T> Answer<T> await(CompletableFuture<Answer<T>> pending) {
    try {
      return requireNonNull(Uninterruptibles.getUninterruptibly(pending, patience));
    } catch (ExecutionException e) {
      throw new IllegalStateException("A call failed outside the provider", e);
    } catch (TimeoutException e) {
      discard();
      String detail = "It did not answer within " + patience.toSeconds() + " seconds.";
      return new Answer<>(Reply.failed(Diagnostic.error("Provider hung", detail)), true);
    }
  }

  private void recover(boolean broke) {
    Exchange exchange = running;
    if (broke && exchange != null && await(sendRaw(exchange, Rpc.FUNCTIONS)).broke()) {
      discard();
    }
  }

  private void discard() {
    restarts++;
    close();
  }

  private Exchange exchange() {
    if (running != null) {
      return running;
    }
    Exchange started = candidate.starter().get();
    running = started;
    // If either fails, so does the call that follows, which reports it.
    if (schema != null && !schema.has(ProviderCapability.SCHEMA_OPTIONAL)) {
      await(sendRaw(started, Rpc.SCHEMA));
    }
    if (settings != null) {
      await(send(started, configuring(settings), UnaryOperator.identity()));
    }
    return started;
  }

  @Override
  public void close() {
    if (running instanceof PluginProcess process) {
      process.close();
    } else if (running instanceof Candidate.InProcess served) {
      served.instance().close();
    }
    running = null;
  }
}
