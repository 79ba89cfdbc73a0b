package dev.tenon.bench;

import java.util.List;
import java.util.Locale;

/** The wall time of a run, and the peak resident memory of the core without its providers. */
record Sample(double seconds, long mebibytes) {
  /** The median time and the highest peak. */
  static Sample summary(List<Sample> samples) {
    double[] seconds = samples.stream().mapToDouble(Sample::seconds).sorted().toArray();
    return new Sample(
        (seconds[seconds.length / 2] + seconds[(seconds.length - 1) / 2]) / 2,
        samples.stream().mapToLong(Sample::mebibytes).max().orElseThrow());
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f s, %d MiB", seconds, mebibytes);
  }
}
