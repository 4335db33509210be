package rubus.executor.function.cast;

import static rubus.catalog.function.CastContext.ASSIGNMENT;
import static rubus.catalog.function.CastContext.EXPLICIT;
import static rubus.catalog.function.CastContext.IMPLICIT;
import static rubus.catalog.function.Volatility.STABLE;

import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.string.BpcharType;
import rubus.catalog.type.string.NameType;
import rubus.executor.function.number.IntegerRange;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The casts to and from strings that differ from going through the text form, in their result or their context.
public final class StringCasts {
    private static final Bytes TRUE = Bytes.of("true");
    private static final Bytes FALSE = Bytes.of("false");

    private StringCasts() {}

    @ScalarFunction(name = "text", arguments = "bool", returns = "text", cast = ASSIGNMENT)
    @ScalarFunction(name = "varchar", arguments = "bool", returns = "varchar", cast = ASSIGNMENT)
    @ScalarFunction(name = "bpchar", arguments = "bool", returns = "bpchar", cast = ASSIGNMENT)
    static Bytes spell(boolean value) {
        return value ? TRUE : FALSE;
    }

    @ScalarFunction(name = "text", arguments = "bpchar", returns = "text", cast = IMPLICIT)
    @ScalarFunction(name = "varchar", arguments = "bpchar", returns = "varchar", cast = IMPLICIT)
    static Bytes dropPadding(Bytes value) {
        return BpcharType.withoutPadding(value);
    }

    @ScalarFunction(name = "name", arguments = "text", returns = "name", cast = IMPLICIT)
    @ScalarFunction(name = "name", arguments = "varchar", returns = "name", cast = IMPLICIT)
    static Bytes toName(Bytes value) {
        return Utf8.clip(value, NameType.LONGEST);
    }

    @ScalarFunction(name = "name", arguments = "bpchar", returns = "name", cast = IMPLICIT)
    static Bytes paddedToName(Bytes value) {
        return dropPadding(toName(value));
    }

    @ScalarFunction(name = "text", arguments = "char", returns = "text", cast = IMPLICIT)
    static void print(AnyValue value, BytesBuilder out, TypeContext context) {
        value.print(out, context);
    }

    @ScalarFunction(name = "char", arguments = "text", returns = "char", cast = ASSIGNMENT)
    @ScalarFunction(name = "char", arguments = "varchar", returns = "char", cast = ASSIGNMENT)
    @ScalarFunction(name = "char", arguments = "bpchar", returns = "char", cast = ASSIGNMENT)
    @ScalarFunction(name = "regclass", arguments = "text", returns = "regclass", volatility = STABLE, cast = IMPLICIT)
    @ScalarFunction(
            name = "regclass",
            arguments = "varchar",
            returns = "regclass",
            volatility = STABLE,
            cast = IMPLICIT)
    static AnyValue parse(String text, CallSite site, TypeContext context) {
        return AnyValue.parse(site.result(), text, context);
    }

    @ScalarFunction(name = "int4", arguments = "char", returns = "int4", cast = EXPLICIT)
    static int charToInteger(int value) {
        return (byte) value;
    }

    @ScalarFunction(name = "char", arguments = "int4", returns = "char", cast = EXPLICIT)
    static int integerToChar(int value) {
        if (value != (byte) value) {
            throw IntegerRange.exceeded(Types.CHAR);
        }
        return Byte.toUnsignedInt((byte) value);
    }
}
