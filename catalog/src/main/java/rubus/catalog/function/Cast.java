package rubus.catalog.function;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;

/// A way from one type to another.
///
/// @param function takes the value as its only argument; null if the value needs no change
public record Cast(DataType source, DataType target, CastContext context, Function.@Nullable Scalar function) {}
