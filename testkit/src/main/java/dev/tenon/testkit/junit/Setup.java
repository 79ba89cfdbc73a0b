package dev.tenon.testkit.junit;

import dev.tenon.sdk.Provider;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the tests of one provider share. {@code plugins} is where other providers come from. */
record Setup(Provider provider, String source, @Nullable Path plugins) {}
