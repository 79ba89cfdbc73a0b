package dev.tenon.client.internal.provisioner;

import dev.tenon.client.internal.extension.Extension;
import java.io.IOException;

/** A provisioner that works on another host. Its type is the label of its block. */
public interface RemoteProvisioner extends Extension {
  /**
   * Returns when the work is done, or soon after the thread is interrupted.
   *
   * @throws IOException with sentences for the user
   */
  void run(RemoteJob job) throws IOException, InterruptedException;
}
