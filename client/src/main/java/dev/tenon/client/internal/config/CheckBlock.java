package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.Resource;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code check} block.
 *
 * @param data its data source, which is among the module's resources but is visible only here
 */
public record CheckBlock(
    String name, @Nullable Resource data, List<Condition> assertions, SourceRange range) {}
