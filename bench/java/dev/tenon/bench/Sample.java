package dev.tenon.bench;

import java.util.List;
import java.util.Locale;

/** The wall time of a run, and what it held. */
record Sample(double seconds, Peaks peaks) {
  /** The median time and the highest peaks. */
  static Sample summary(List<Sample> samples) {
    double[] seconds = samples.stream().mapToDouble(Sample::seconds).sorted().toArray();
    return new Sample(
        (seconds[seconds.length / 2] + seconds[(seconds.length - 1) / 2]) / 2,
        samples.stream().map(Sample::peaks).reduce(Peaks.NONE, Peaks::max));
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.2f s, %d + %d MiB",
        seconds,
        peaks.coreMebibytes(),
        peaks.providerMebibytes());
  }
}
