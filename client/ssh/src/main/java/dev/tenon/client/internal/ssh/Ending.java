package dev.tenon.client.internal.ssh;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.apache.sshd.client.channel.ChannelExec;
import org.jspecify.annotations.Nullable;

/** How a command on the host ended. It has neither a status nor a signal if the line broke. */
record Ending(@Nullable Integer status, @Nullable String signal) {
  /** Ends the command's input, and waits for the last of its output. */
  static Ending of(ChannelExec channel) throws InterruptedException {
    CountDownLatch closed = new CountDownLatch(1);
    channel.addCloseFutureListener(future -> closed.countDown());
    try {
      channel.getInvertedIn().close();
    } catch (IOException e) {
      // It has ended already.
    }
    closed.await();
    return new Ending(channel.getExitStatus(), channel.getExitSignal());
  }

  boolean succeeded() {
    return status != null && status == 0;
  }

  /** Follows the command's name in a sentence. */
  String describe() {
    if (status != null) {
      return "ended with exit status " + status;
    }
    return signal != null
        ? "was killed by the signal " + signal
        : "gave no exit status: the connection was lost, as in a reboot, or the host refused to run it";
  }
}
