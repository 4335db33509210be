package rubus.executor.function.number;

import rubus.catalog.function.ScalarFunction;

/// The bitwise operators on integers. Shifts wrap their distance as the processor does, and never fail.
public final class BitwiseOperators {
    private BitwiseOperators() {}

    @ScalarFunction(
            name = "int2and",
            operator = "&",
            arguments = {"int2", "int2"},
            returns = "int2")
    @ScalarFunction(
            name = "int4and",
            operator = "&",
            arguments = {"int4", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "int8and",
            operator = "&",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long and(long left, long right) {
        return left & right;
    }

    @ScalarFunction(
            name = "int2or",
            operator = "|",
            arguments = {"int2", "int2"},
            returns = "int2")
    @ScalarFunction(
            name = "int4or",
            operator = "|",
            arguments = {"int4", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "int8or",
            operator = "|",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long or(long left, long right) {
        return left | right;
    }

    @ScalarFunction(
            name = "int2xor",
            operator = "#",
            arguments = {"int2", "int2"},
            returns = "int2")
    @ScalarFunction(
            name = "int4xor",
            operator = "#",
            arguments = {"int4", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "int8xor",
            operator = "#",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long xor(long left, long right) {
        return left ^ right;
    }

    @ScalarFunction(name = "int2not", operator = "~", arguments = "int2", returns = "int2")
    @ScalarFunction(name = "int4not", operator = "~", arguments = "int4", returns = "int4")
    @ScalarFunction(name = "int8not", operator = "~", arguments = "int8", returns = "int8")
    static long not(long value) {
        return ~value;
    }

    @ScalarFunction(
            name = "int2shl",
            operator = "<<",
            arguments = {"int2", "int4"},
            returns = "int2")
    static int shiftSmallintLeft(int value, int distance) {
        return (short) (value << distance);
    }

    @ScalarFunction(
            name = "int4shl",
            operator = "<<",
            arguments = {"int4", "int4"},
            returns = "int4")
    static int shiftIntegerLeft(int value, int distance) {
        return value << distance;
    }

    @ScalarFunction(
            name = "int8shl",
            operator = "<<",
            arguments = {"int8", "int4"},
            returns = "int8")
    static long shiftBigintLeft(long value, int distance) {
        return value << distance;
    }

    @ScalarFunction(
            name = "int2shr",
            operator = ">>",
            arguments = {"int2", "int4"},
            returns = "int2")
    @ScalarFunction(
            name = "int4shr",
            operator = ">>",
            arguments = {"int4", "int4"},
            returns = "int4")
    static int shiftIntegerRight(int value, int distance) {
        return value >> distance;
    }

    @ScalarFunction(
            name = "int8shr",
            operator = ">>",
            arguments = {"int8", "int4"},
            returns = "int8")
    static long shiftBigintRight(long value, int distance) {
        return value >> distance;
    }
}
