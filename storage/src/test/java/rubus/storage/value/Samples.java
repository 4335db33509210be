package rubus.storage.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Types of every stored form, and random columns of them with runs, small steps, NULLs and extremes.
public final class Samples {
    public static final ValueType BOOL = new Sample(StoredForm.UNSIGNED, 1, 1, KeyForm.INTEGER);
    public static final ValueType INT2 = new Sample(StoredForm.SIGNED, 2, 2, KeyForm.INTEGER);
    public static final ValueType INT4 = new Sample(StoredForm.SIGNED, 4, 4, KeyForm.INTEGER);
    public static final ValueType INT8 = new Sample(StoredForm.SIGNED, 8, 8, KeyForm.INTEGER);
    public static final ValueType TEXT = new Sample(StoredForm.VARIABLE, -1, 4, KeyForm.BYTES);
    public static final ValueType NUMERIC = new Sample(StoredForm.NUMERIC, -1, 4, KeyForm.OPAQUE);

    public static final List<ValueType> TYPES = List.of(
            BOOL,
            INT2,
            INT4,
            INT8,
            TEXT,
            NUMERIC,
            new Sample(StoredForm.TID, 6, 2, KeyForm.OPAQUE),
            new Sample(StoredForm.FIXED, 12, 8, KeyForm.BYTES),
            new Sample(StoredForm.FIXED, 16, 1, KeyForm.BYTES),
            new Sample(StoredForm.VARIABLE, -1, 8, KeyForm.BYTES));

    private Samples() {}

    /// A column whose mix of NULLs, repeats and magnitudes is itself random.
    public static Vector column(ValueType type, int count, int longestText, Random random) {
        double nulls = List.of(0.0, 0.0, 0.01, 0.5, 1.0).get(random.nextInt(5));
        double repeats = List.of(0.0, 0.5, 0.99).get(random.nextInt(3));
        int bits = List.of(1, 4, 8, 9, 16, 17, 29, 32, 33, 64).get(random.nextInt(10));
        boolean isUniform = random.nextBoolean();
        Vector values = type.newVector();
        values.reset(count);
        for (int row = 0; row < count; row++) {
            if (row > 0 && random.nextDouble() < repeats) {
                values.copy(row, values, row - 1);
            } else if (random.nextDouble() < nulls) {
                values.setNull(row);
            } else {
                long number = random.nextLong() >> (Long.SIZE - bits);
                switch (values) {
                    case LongVector longs -> longs.set(row, fitted(type, number));
                    case BytesVector strings -> strings.set(row, text(type, new Random(number), longestText));
                    case DecimalVector decimals ->
                        decimals.set(row, isUniform ? Decimal.of(number >> 5, 2) : decimal(random));
                }
            }
        }
        return values;
    }

    /// The first `count` rows as objects that compare by value.
    public static List<Object> boxed(Vector values, int count) {
        return IntStream.range(0, count).mapToObj(row -> boxedAt(values, row)).toList();
    }

    public static Object boxedAt(Vector values, int row) {
        if (values.isNull(row)) {
            return "NULL";
        }
        return switch (values) {
            case LongVector longs -> longs.get(row);
            case BytesVector strings -> Bytes.of(strings.get(row).toArray());
            case DecimalVector decimals -> decimals.get(row);
        };
    }

    private static long fitted(ValueType type, long number) {
        int unused = Long.SIZE - Byte.SIZE * type.length();
        return type.storedForm() == StoredForm.SIGNED ? number << unused >> unused : number << unused >>> unused;
    }

    private static Bytes text(ValueType type, Random random, int longest) {
        int length = random.nextInt(random.nextInt(20) == 0 ? longest : 20);
        byte[] bytes = new byte[type.length() > 0 ? type.length() : length];
        if (random.nextBoolean()) {
            random.nextBytes(bytes);
        }
        return Bytes.of(bytes);
    }

    private static Decimal decimal(Random random) {
        return random.nextInt(50) == 0
                ? Decimal.NAN
                : Decimal.of(new BigDecimal(new BigInteger(random.nextInt(90), random), random.nextInt(9)));
    }

    private record Sample(StoredForm storedForm, int length, int alignment, KeyForm keyForm) implements ValueType {
        @Override
        public void writeKey(Vector values, int row, BytesBuilder key) {
            switch (values) {
                case LongVector longs -> Keys.writeInteger(longs.get(row), key);
                case BytesVector strings -> Keys.writeBytes(strings.get(row), key);
                case DecimalVector decimals -> Keys.writeDecimal(decimals.get(row), key);
            }
        }

        @Override
        public int hash(Vector values, int row) {
            return 0;
        }
    }
}
