package rubus.executor.function.string;

import static rubus.catalog.function.CastContext.EXPLICIT;
import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.STRING_DATA_LENGTH_MISMATCH;
import static rubus.storage.error.SqlState.SUBSTRING_ERROR;

import java.util.function.BinaryOperator;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.AggregateFunction;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.string.BitString;
import rubus.executor.function.aggregate.Fold;
import rubus.executor.function.aggregate.StateAccumulator;
import rubus.executor.function.number.IntegerRange;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The operators and functions of bit strings.
public final class BitFunctions {
    private BitFunctions() {}

    @ScalarFunction(
            name = "bitcat",
            operator = "||",
            arguments = {"varbit", "varbit"},
            returns = "varbit")
    static BitString concatenate(BitString left, BitString right) {
        return BitString.of(
                (long) left.length() + right.length(), i -> left.isSet(i) || right.isSet((long) i - left.length()));
    }

    @ScalarFunction(
            name = "bitand",
            operator = "&",
            arguments = {"bit", "bit"},
            returns = "bit")
    static BitString and(BitString left, BitString right) {
        return BitString.of(commonLength("AND", left, right), i -> left.isSet(i) && right.isSet(i));
    }

    @ScalarFunction(
            name = "bitor",
            operator = "|",
            arguments = {"bit", "bit"},
            returns = "bit")
    static BitString or(BitString left, BitString right) {
        return BitString.of(commonLength("OR", left, right), i -> left.isSet(i) || right.isSet(i));
    }

    @ScalarFunction(
            name = "bitxor",
            operator = "#",
            arguments = {"bit", "bit"},
            returns = "bit")
    static BitString xor(BitString left, BitString right) {
        return BitString.of(commonLength("XOR", left, right), i -> left.isSet(i) != right.isSet(i));
    }

    @AggregateFunction(name = "bit_and", arguments = "bit", returns = "bit")
    static Accumulator andAll() {
        return fold(BitFunctions::and);
    }

    @AggregateFunction(name = "bit_or", arguments = "bit", returns = "bit")
    static Accumulator orAll() {
        return fold(BitFunctions::or);
    }

    @AggregateFunction(name = "bit_xor", arguments = "bit", returns = "bit")
    static Accumulator xorAll() {
        return fold(BitFunctions::xor);
    }

    private static Accumulator fold(BinaryOperator<BitString> operation) {
        return new StateAccumulator<>(
                Types.BIT,
                () -> new Fold(
                        Types.BIT,
                        (left, right) -> operation.apply(new BitString(left.bytes()), new BitString(right.bytes()))));
    }

    private static int commonLength(String operation, BitString left, BitString right) {
        if (left.length() != right.length()) {
            throw new SqlException(
                    STRING_DATA_LENGTH_MISMATCH, "cannot " + operation + " bit strings of different sizes");
        }
        return left.length();
    }

    @ScalarFunction(name = "bitnot", operator = "~", arguments = "bit", returns = "bit")
    static BitString not(BitString bits) {
        return BitString.of(bits.length(), i -> !bits.isSet(i));
    }

    @ScalarFunction(
            name = "bitshiftleft",
            operator = "<<",
            arguments = {"bit", "int4"},
            returns = "bit")
    static BitString shiftLeft(BitString bits, long count) {
        return BitString.of(bits.length(), i -> bits.isSet(i + count));
    }

    @ScalarFunction(
            name = "bitshiftright",
            operator = ">>",
            arguments = {"bit", "int4"},
            returns = "bit")
    static BitString shiftRight(BitString bits, long count) {
        return shiftLeft(bits, -count);
    }

    @ScalarFunction(name = "length", arguments = "bit", returns = "int4")
    @ScalarFunction(name = "bit_length", arguments = "bit", returns = "int4")
    static int length(BitString bits) {
        return bits.length();
    }

    @ScalarFunction(name = "octet_length", arguments = "bit", returns = "int4")
    static int octets(BitString bits) {
        return bits.packed().length();
    }

    @ScalarFunction(name = "bit_count", arguments = "bit", returns = "int8")
    static long count(BitString bits) {
        return BinaryStrings.bitCount(bits.packed());
    }

    @ScalarFunction(
            name = "substring",
            arguments = {"bit", "int4"},
            returns = "bit")
    static BitString from(BitString bits, long start) {
        return between(bits, start, Long.MAX_VALUE);
    }

    @ScalarFunction(
            name = "substring",
            arguments = {"bit", "int4", "int4"},
            returns = "bit")
    static BitString fromFor(BitString bits, long start, long count) {
        if (count < 0) {
            throw negativeLength();
        }
        return between(bits, start, start + count);
    }

    /// Positions count from 1, and the end is not included.
    private static BitString between(BitString bits, long start, long end) {
        long first = Math.max(start, 1);
        return BitString.of(Math.max(0, Math.min(end, bits.length() + 1L) - first), i -> bits.isSet(first - 1 + i));
    }

    @ScalarFunction(
            name = "overlay",
            arguments = {"bit", "bit", "int4"},
            returns = "bit")
    static BitString overlay(BitString bits, BitString placed, long start) {
        return overlayFor(bits, placed, start, placed.length());
    }

    @ScalarFunction(
            name = "overlay",
            arguments = {"bit", "bit", "int4", "int4"},
            returns = "bit")
    static BitString overlayFor(BitString bits, BitString placed, long start, long count) {
        if (start < 1) {
            throw negativeLength();
        }
        return concatenate(concatenate(between(bits, 1, start), placed), from(bits, start + count));
    }

    @ScalarFunction(
            name = "position",
            arguments = {"bit", "bit"},
            returns = "int4")
    static int position(BitString bits, BitString part, TypeContext context) {
        return bits.length() == 0 ? 0 : ByteSearch.from(digits(part, context)).find(digits(bits, context), 0) + 1;
    }

    private static Bytes digits(BitString bits, TypeContext context) {
        return Bytes.of(AnyValue.of(Types.BIT, bits).format(context));
    }

    @ScalarFunction(
            name = "get_bit",
            arguments = {"bit", "int4"},
            returns = "int4")
    static int get(BitString bits, int index) {
        if (index < 0 || index >= bits.length()) {
            throw new SqlException(
                    ARRAY_ELEMENT_ERROR, "bit index " + index + " out of valid range (0.." + (bits.length() - 1) + ")");
        }
        return bits.isSet(index) ? 1 : 0;
    }

    @ScalarFunction(
            name = "set_bit",
            arguments = {"bit", "int4", "int4"},
            returns = "bit")
    static BitString set(BitString bits, int index, int value) {
        int old = get(bits, index);
        if (value != 0 && value != 1) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "new bit must be 0 or 1");
        }
        return old == value ? bits : BitString.of(bits.length(), i -> bits.isSet(i) != (i == index));
    }

    /// As many of the lowest bits as the cast asks for.
    @ScalarFunction(name = "bit", arguments = "int4", returns = "bit", cast = EXPLICIT)
    @ScalarFunction(name = "bit", arguments = "int8", returns = "bit", cast = EXPLICIT)
    static BitString ofInteger(long value, CallSite site) {
        int length = Math.max(1, site.result().typmod());
        return BitString.of(length, i -> (value >> Math.min(length - 1 - i, Long.SIZE - 1) & 1) != 0);
    }

    @ScalarFunction(name = "int4", arguments = "bit", returns = "int4", cast = EXPLICIT)
    @ScalarFunction(name = "int8", arguments = "bit", returns = "int8", cast = EXPLICIT)
    static long toInteger(BitString bits, CallSite site) {
        if (bits.length() > Byte.SIZE * site.resultType().length()) {
            throw IntegerRange.exceeded(site.resultType());
        }
        long value = 0;
        for (int i = 0; i < bits.length(); i++) {
            value = value << 1 | get(bits, i);
        }
        return site.resultType() == Types.INT4 ? (int) value : value;
    }

    private static SqlException negativeLength() {
        return new SqlException(SUBSTRING_ERROR, "negative substring length not allowed");
    }
}
