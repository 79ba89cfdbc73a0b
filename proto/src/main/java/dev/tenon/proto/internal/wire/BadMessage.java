package dev.tenon.proto.internal.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import com.google.protobuf.UnsafeByteOperations;

/** The other end sent something that the protocol or the schema does not allow. */
final class BadMessage extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadMessage(String reason) {
    super(reason, null, false, false);
  }

  /** The message shares the array, which must not change afterwards. */
  static <M> M parse(Parser<M> parser, byte[] message) {
    return parse(parser, UnsafeByteOperations.unsafeWrap(message));
  }

  static <M> M parse(Parser<M> parser, ByteString message) {
    CodedInputStream in = message.newCodedInput();
    in.enableAliasing(true);
    try {
      M parsed = parser.parseFrom(in);
      in.checkLastTagWas(0);
      return parsed;
    } catch (InvalidProtocolBufferException e) {
      throw new BadMessage("it is not the protobuf message that the call has");
    }
  }
}
