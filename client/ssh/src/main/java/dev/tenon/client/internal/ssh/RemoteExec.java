package dev.tenon.client.internal.ssh;

import dev.tenon.client.internal.provisioner.RemoteJob;
import dev.tenon.client.internal.provisioner.RemoteProvisioner;
import dev.tenon.proto.internal.values.Marks;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Uploads scripts to the host and runs them, one after another. */
public final class RemoteExec implements RemoteProvisioner {
  @Override
  public String type() {
    return "remote-exec";
  }

  @Override
  public void run(RemoteJob job) throws IOException, InterruptedException {
    Route route = Route.of(job);
    boolean isSecret = Marks.holdsSecret(job.config());
    Deque<Script> left = new ArrayDeque<>(Script.allOf(job.config(), job.place()));
    // A script may end the connection, and the next one then waits for the host again.
    do {
      try (RemoteHost host = RemoteHost.connect(route, job.lines())) {
        for (boolean isUp = true; isUp && !left.isEmpty(); isUp = host.isConnected()) {
          new ScriptRun(host, route.settings(), isSecret).run(left.remove(), job.lines());
        }
      }
    } while (!left.isEmpty());
  }
}
