package dev.tenon.proto.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.Descriptors.ServiceDescriptor;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.TimestampProto;
import dev.tenon.proto.internal.plugin.Launch;
import dev.tenon.proto.internal.plugin.PluginProcess;
import dev.tenon.testing.Peers;
import io.grpc.CallOptions;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.stub.ClientCalls;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import java.net.UnixDomainSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our messages against those that Go providers describe by reflection, call by call. */
class DescriptorTest {
  private static final Set<String> STATE_STORE_CALLS =
      Set.of(
          "ValidateStateStoreConfig",
          "ConfigureStateStore",
          "ReadStateBytes",
          "WriteStateBytes",
          "LockState",
          "UnlockState",
          "GetStates",
          "DeleteState");

  /** State stores, and two hints that a provider can do without. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "GetMetadata.Response.state_stores",
          "GetProviderSchema.Response.state_store_schemas",
          "ValidateListResourceConfig.Request.include_resource_object",
          "ValidateListResourceConfig.Request.limit");

  /** Their name, and ours in a message that several calls share. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "action_type",
          "type_name",
          "name",
          "type_name",
          "upgraded_state",
          "value",
          "config",
          "value",
          "raw_identity",
          "raw_state",
          "Error",
          "error");

  /** What each kind of {@code Named} entry leaves encoded. */
  private static final Map<String, Descriptor> ENCODED =
      Map.of(
          "Schema",
          Wire.Schema.getDescriptor(),
          "ActionSchema",
          Wire.ActionSchema.getDescriptor(),
          "Function",
          Wire.Function.getDescriptor(),
          "ResourceIdentitySchema",
          Wire.IdentitySchema.getDescriptor());

  private final Set<List<Descriptor>> compared = new HashSet<>();
  private final List<String> differences = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "null, tfplugin5.Provider",
    "restapi, tfplugin6.Provider",
    "null, plugin.GRPCController",
    "null, plugin.GRPCStdio"
  })
  void everyFieldHasTheSameNumberAndType(String provider, String service) throws Exception {
    ServiceDescriptor ours = ours(service);
    for (MethodDescriptor theirs : reflect(provider, service).getMethods()) {
      MethodDescriptor method = ours.findMethodByName(theirs.getName());
      if (!STATE_STORE_CALLS.contains(theirs.getName())) {
        assertThat(method).as(theirs.getFullName()).isNotNull();
        assertThat(method.isServerStreaming()).isEqualTo(theirs.isServerStreaming());
        compare(theirs.getInputType(), method.getInputType());
        compare(theirs.getOutputType(), method.getOutputType());
      }
    }
    assertThat(compared).isNotEmpty();
    assertThat(differences).isEmpty();
  }

  @Test
  void theCallsThatWeMakeAreThoseOfTheServices() {
    for (int protocol : List.of(5, 6)) {
      String service = "tfplugin" + protocol + ".Provider";
      assertThat(Stream.of(Rpc.values()).map(rpc -> rpc.method(protocol) + " " + rpc.streams()))
          .containsExactlyElementsOf(
              ours(service).getMethods().stream()
                  .map(
                      method -> service + "/" + method.getName() + " " + method.isServerStreaming())
                  .toList());
    }
  }

  private static ServiceDescriptor ours(String service) {
    return Stream.of(
            Tfplugin5.getDescriptor(), Tfplugin6.getDescriptor(), SideServices.getDescriptor())
        .flatMap(file -> file.getServices().stream())
        .filter(candidate -> candidate.getFullName().equals(service))
        .findFirst()
        .orElseThrow();
  }

  private void compare(Descriptor theirs, Descriptor ours) {
    if (!compared.add(List.of(theirs, ours))) {
      return;
    }
    for (FieldDescriptor field : theirs.getFields()) {
      boolean tail =
          theirs.getFullName().equals("tfplugin5.Schema.Attribute") && field.getNumber() >= 10;
      FieldDescriptor own =
          (tail ? Wire.AttributeTail5.getDescriptor() : ours).findFieldByNumber(field.getNumber());
      if (own != null) {
        compare(field, own);
      } else if (!LEFT_OUT.contains(field.getFullName().replaceFirst("^\\w+\\.", ""))) {
        differences.add(field.getFullName() + " is missing");
      }
    }
  }

  private void compare(FieldDescriptor theirs, FieldDescriptor ours) {
    boolean message = theirs.getType() == FieldDescriptor.Type.MESSAGE;
    if (message && ours.getContainingType().equals(Wire.Named.getDescriptor())) {
      compare(theirs.getMessageType(), ENCODED.get(theirs.getMessageType().getName()));
    } else if (theirs.getType() != ours.getType()
        || theirs.isRepeated() != ours.isRepeated()
        || (theirs.getRealContainingOneof() == null) != (ours.getRealContainingOneof() == null)
        || !(ours.getName().equals(theirs.getName())
            || ours.getName().equals(RENAMED.get(theirs.getName())))) {
      differences.add(theirs.getFullName() + " differs from " + ours.getFullName());
    } else if (message) {
      compare(theirs.getMessageType(), ours.getMessageType());
    } else if (theirs.getType() == FieldDescriptor.Type.ENUM) {
      for (Descriptors.EnumValueDescriptor value : theirs.getEnumType().getValues()) {
        assertThat(ours.getEnumType().findValueByNumber(value.getNumber()).getName())
            .isEqualTo(value.getName());
      }
    }
  }

  private static ServiceDescriptor reflect(String provider, String service) throws Exception {
    Launch launch =
        Launch.of(provider, Peers.provider(provider), Map.of("TF_DISABLE_PLUGIN_TLS", "1"));
    EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    try (PluginProcess process = PluginProcess.start(launch)) {
      ManagedChannel channel =
          NettyChannelBuilder.forAddress(
                  process.handshake().join().address(), InsecureChannelCredentials.create())
              .channelType(NioDomainSocketChannel.class, UnixDomainSocketAddress.class)
              .eventLoopGroup(loop)
              .withOption(ChannelOption.SO_KEEPALIVE, null)
              .overrideAuthority("localhost")
              .build();
      ByteString file =
          ClientCalls.blockingUnaryCall(
                  channel,
                  ServerReflectionGrpc.getServerReflectionInfoMethod(),
                  CallOptions.DEFAULT,
                  ServerReflectionRequest.newBuilder().setFileContainingSymbol(service).build())
              .getFileDescriptorResponse()
              .getFileDescriptorProto(0);
      channel.shutdownNow();
      FileDescriptor[] imports = {TimestampProto.getDescriptor(), EmptyProto.getDescriptor()};
      return FileDescriptor.buildFrom(FileDescriptorProto.parseFrom(file), imports)
          .findServiceByName(service.substring(service.indexOf('.') + 1));
    } finally {
      loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).sync();
    }
  }
}
